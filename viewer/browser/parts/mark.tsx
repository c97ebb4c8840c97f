export type Outcome = 'right' | 'wrong' | 'mixed' | 'gap';

const GLYPHS: Record<Outcome, string> = { right: '✓', wrong: '✕', mixed: '±', gap: '?' };

/** An outcome, told by shape and word as well as by colour. */
export function Mark({
  outcome,
  text,
  said = outcome,
}: {
  outcome: Outcome;
  text?: string | undefined;
  said?: string;
}) {
  return (
    <span class={`mark ${outcome}`}>
      <i role="img" aria-label={said} title={said}>
        {GLYPHS[outcome]}
      </i>
      {text && <span>{text}</span>}
    </span>
  );
}
