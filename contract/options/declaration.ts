// An option is declared once, as plain data. Its flag, its type and the API's check of its name all come from that.
// `--help` loads this folder, so nothing here may import more than types from outside it.

interface Values {
  text: string;
  /** A flag that may be repeated or, if its value ends in `...`, that takes several. */
  list: string[];
  switch: boolean;
  number: number;
  /** A number above 0. */
  amount: number;
  /** A whole number of 1 or more. */
  count: number;
  /** A whole number of 0 or more. */
  whole: number;
}

export type ValueName = keyof Values;

/** Stands for a type that no single flag can give, such as a function. */
export interface Shape<T> {
  readonly shape: T | undefined;
}

export const shape = <T>(): Shape<T> => ({ shape: undefined });

export interface Declaration {
  /** For `--help`. It comes first, and the build makes it the option's doc comment, unless that has its own. */
  help?: string;
  /** As commander writes one, such as `--out <dir>`. With no flag and no argument, the option is the API's alone. */
  flag?: string;
  /** A place on the command line, such as `<testbed>` or `[runs...]`. */
  argument?: string;
  /** A list gives the choices. The default is `text`. */
  type?: ValueName | readonly string[] | Shape<unknown>;
  required?: true;
  /** What the command line passes if the option is left out. */
  preset?: string;
  /** An environment variable that stands in for the flag. */
  variable?: string;
  /** The help of a switch's `--no-` form. */
  negation?: string;
  heading?: string;
  hidden?: true;
  /** The option is an object, which the command line fills from these. None of them is mandatory there. */
  flags?: Declarations;
  /** The option is an object of these options, whose names the API checks too. */
  of?: Declarations;
}

/** An operation's options, by the names that the API gives them. */
export type Declarations = Record<string, Declaration>;

type ValueOf<D> = D extends { type: infer T }
  ? T extends ValueName
    ? Values[T]
    : T extends Shape<infer Value>
      ? Value
      : T extends readonly (infer Choice)[]
        ? Choice
        : never
  : D extends { flags: infer Flags }
    ? Partial<OptionsOf<Flags>>
    : string;

/** The type of the object that holds the declared options. */
export type OptionsOf<Declared> = {
  -readonly [Name in keyof Declared as Declared[Name] extends { required: true } ? Name : never]: ValueOf<
    Declared[Name]
  >;
} & {
  -readonly [Name in keyof Declared as Declared[Name] extends { required: true } ? never : Name]?:
    | ValueOf<Declared[Name]>
    | undefined;
};

/** The same options, listed in `--help` under a heading. */
export function under<const Declared extends Declarations>(heading: string, declared: Declared): Declared {
  const headed = Object.entries(declared).map(([name, option]) => [name, { ...option, heading }]);
  return Object.fromEntries(headed);
}
