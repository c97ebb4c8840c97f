export { IncompleteError, InputError } from '../contract/errors.js';
