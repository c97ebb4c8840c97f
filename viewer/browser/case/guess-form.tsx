import { useMemo, useState } from 'preact/hooks';
import type { Task } from '../../../contract/task.js';
import { adjust, useRoute } from '../route.js';
import { guessOf, readGuess, setGuess } from './guess.js';

/** The reader's own diagnosis, and Reveal. One that cannot be read is asked for again, since it could not be marked. */
export function GuessForm({ task }: { task: Task }) {
  const { params } = useRoute();
  const revealed = params.has('reveal');
  const guess = guessOf(task, params);
  const [refused, setRefused] = useState<string>();
  const causes = useMemo(() => task.allowed_causes.map((cause) => <option key={cause} value={cause} />), [task]);

  function onSubmit(event: Event) {
    event.preventDefault();
    if (!revealed && guess.trim() && !readGuess(task, guess)) setRefused(guess);
    else adjust({ reveal: revealed ? null : 1 });
  }

  return (
    <form class="controls guess-form" onSubmit={onSubmit}>
      {!revealed && (
        <input
          class="guess"
          list="causes"
          aria-label="Your diagnosis"
          aria-invalid={refused === guess}
          placeholder="Your diagnosis: type a component or fault"
          value={guess}
          onInput={(event) => setGuess(task, event.currentTarget.value)}
        />
      )}
      <datalist id="causes">{causes}</datalist>
      <button key="reveal" type="submit" class={revealed ? undefined : 'primary'}>
        {revealed ? 'Hide the cause' : 'Reveal'}
      </button>
      {!revealed && refused === guess && (
        <p class="problem" role="alert">
          That is no cause or component of this case. Choose one from the list, or empty the box.
        </p>
      )}
    </form>
  );
}
