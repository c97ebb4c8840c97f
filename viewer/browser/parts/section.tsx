import type { ComponentChildren } from 'preact';

interface Props {
  title: string;
  note?: ComponentChildren;
  controls?: ComponentChildren;
  children: ComponentChildren;
}

export function Section({ title, note, controls, children }: Props) {
  return (
    <section class="card section" aria-label={title}>
      <header>
        <div>
          <h2>{title}</h2>
          {note && <p class="muted">{note}</p>}
        </div>
        {controls}
      </header>
      <div class="section-body">{children}</div>
    </section>
  );
}
