// What a built package's compiled types say, read with the compiler.
import { join } from 'node:path';
import { API, SignatureKind, SymbolFlags } from 'typescript/sync';

/** Hands `use` the compiler's checker, and the package's exports by name. */
export function withExports(root, use) {
  const entry = join(root, 'dist', 'api', 'index.d.ts');
  const api = new API({ cwd: root });
  try {
    const options = { strict: true, skipLibCheck: true, types: ['node'] };
    const program = api.createProgram([entry], options);
    const { checker } = program.getProject();
    const named = checker.getExportsOfModule(checker.getSymbolOfSourceFile(entry));
    const resolved = (symbol) => (symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
    return use(checker, new Map(named.map((symbol) => [symbol.name, resolved(symbol)])));
  } finally {
    api.close();
  }
}

/** Such as AbortSignal. A nameless type that a library makes, as `Pick` and zod do, is ours. */
function isForeign(type) {
  const symbol = type.getSymbol();
  return (
    symbol &&
    !symbol.name.startsWith('__') &&
    symbol.declarations.every(({ path }) => !path.includes('/dist/') || path.includes('/node_modules/'))
  );
}

/**
 * Each place in a type, with each kind of value that it may hold. A member that is not optional is a promise where
 * we give the value, and a demand where the user does.
 */
function* factsOf(checker, type, path, given, above = []) {
  if (above.includes(type.id)) return;
  const inner = (part, at, side = given) => factsOf(checker, part, at, side, [...above, type.id]);
  if (type.isUnionType()) {
    for (const part of type.getTypes()) yield* inner(part, path);
  } else if (checker.isArrayLikeType(type) && type.isTypeReference()) {
    for (const part of checker.getTypeArguments(type)) yield* inner(part, `${path}[]`);
  } else if (!(type.isObjectType() || type.isIntersectionType())) {
    const kind = checker.typeToString(type);
    if (given || !['undefined', 'null'].includes(kind)) yield `${path}: ${kind}`;
  } else if (isForeign(type)) {
    yield `${path}: ${type.getSymbol().name}`;
  } else {
    for (const signature of checker.getSignaturesOfType(type, SignatureKind.Call)) {
      for (const [i, parameter] of signature.getParameters().entries())
        yield* inner(checker.getTypeOfSymbol(parameter), `${path}(${i})`, !given);
      const result = checker.getReturnTypeOfSignature(signature);
      yield* inner(checker.getAwaitedType(result) ?? result, `${path}()`);
    }
    for (const { valueType } of checker.getIndexInfosOfType(type)) yield* inner(valueType, `${path}.*`);
    for (const member of checker.getPropertiesOfType(type)) {
      const at = `${path}.${member.name}`;
      if (!(member.flags & SymbolFlags.Optional)) yield given ? `${at} is required` : `${at} is always there`;
      yield* inner(checker.getTypeOfSymbol(member), at);
    }
  }
}

export function typeFacts(root) {
  return withExports(root, (checker, exported) =>
    [...exported].map(([name, symbol]) => {
      const isValue = symbol.flags & (SymbolFlags.Variable | SymbolFlags.Function);
      const type = isValue ? checker.getTypeOfSymbol(symbol) : checker.getDeclaredTypeOfSymbol(symbol);
      const given = /Options$|^(Answer|AgentDefinition|Mechanism)$/.test(name);
      return [`type ${name}`, [...factsOf(checker, type, '', given)]];
    }),
  );
}
