import seedrandom from 'seedrandom';
import { answerFromRanking, type BuiltIn } from './built-in.js';

/** The chance floor: every allowed cause is as likely. Each repeat draws afresh. */
export const random: BuiltIn = {
  version: '1',
  usesCatalog: false,
  diagnose({ task }, { repeat }) {
    const draw = seedrandom(`${task.case_id} ${repeat}`);
    const drawn = task.allowed_causes.map((id) => ({ id, place: draw() }));
    return answerFromRanking(drawn.sort((a, b) => a.place - b.place).map(({ id }) => id));
  },
};
