/** Enough of Rust's syntax to tell which file of a crate uses which. */

const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[\s\S]*?\*\/|\bb?r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|'(?:\\.[^']*|[^'\\])'/g;
const USE = /\buse\s+([^;<]+);/g;

/**
 * A file without the tests at its end.
 *
 * @param {string} source
 */
export function withoutTests(source) {
  return source.replace(/^#\[cfg\((?:all\()?test\b.*\n(?:#\[.*\n)*(?:pub\S* )?mod \w+ \{[\s\S]*/m, "");
}

/**
 * The paths of `a::{b, c::d as e}`, each with the name that it goes by.
 *
 * @param {string} tree
 * @returns {[name: string, path: string[]][]}
 */
function expand(tree) {
  const group = /([\w:]*)\{([^{}]*)\}/;
  let flat = tree;
  while (group.test(flat)) {
    flat = flat.replace(group, (_, prefix, inside) => inside.replace(/[\w*][^,]*/g, `${prefix}$&`));
  }
  return (flat.match(/[\w*][^,]*/g) ?? []).map((leaf) => {
    const [path, alias] = leaf.trim().split(/\s+as\s+/);
    const parts = path.replace(/::self$/, "").split("::");
    return [alias ?? parts[parts.length - 1], parts];
  });
}

/**
 * For each file, the others that define what it names, through any re-exports.
 *
 * @param {Record<string, string>} files A crate's sources, by their paths within `src`.
 * @returns {Map<string, Set<string>>} By module path, such as `crate::read::tags`.
 */
export function usesOf(files) {
  const modules = new Map(
    Object.entries(files).map(([file, source]) => {
      const name = `crate/${file}`.replace(/^crate\/(lib|main)\.rs$/, "crate").replace(/(\/mod)?\.rs$/, "");
      const code = withoutTests(source).replace(COMMENT_OR_LITERAL, " ");
      const imports = [...code.matchAll(USE)].flatMap(([, tree]) => expand(tree));
      const inline = (code.replace(USE, " ").match(/\b\w+(::\w+)+/g) ?? []).map((path) => path.split("::"));
      return [name.replaceAll("/", "::"), { code, imports, paths: [...imports.map(([, path]) => path), ...inline] }];
    }),
  );

  /** @type {(module: string, path: string[], seen?: string[]) => string} */
  function resolve(module, [first, ...rest], seen = []) {
    const step = `${module}::${first}`;
    if (first === undefined || seen.includes(step)) return module;
    if (first === "crate") return resolve("crate", rest, seen);
    if (first === "self") return resolve(module, rest, seen);
    if (first === "super") return resolve(module.replace(/::\w+$/, ""), rest, seen);
    if (modules.has(step)) return resolve(step, rest, seen);
    const imports = modules.get(module)?.imports ?? [];
    const named = imports.find(([name]) => name === first && name !== "*");
    if (named) return resolve(module, [...named[1], ...rest], [...seen, step]);
    const defines = new RegExp(`\\b(struct|enum|trait|type|fn|const|static) ${first.replace("*", "\\*")}\\b`);
    const globbed = imports.filter(([name]) => name === "*");
    const found = globbed.map(([, path]) => resolve(module, [...path.slice(0, -1), first], [...seen, step]));
    return found.find((other) => defines.test(modules.get(other)?.code ?? "")) ?? module;
  }

  return new Map([...modules].map(([name, { paths }]) => [name, new Set(paths.map((path) => resolve(name, path)))]));
}

/**
 * The shortest circle through each file that is on one. A file may use the modules that it is part of.
 *
 * @param {Map<string, Set<string>>} uses
 * @returns {string[]}
 */
export function circlesOf(uses) {
  const circles = new Map();
  for (const start of uses.keys()) {
    const ways = new Map([[start, [start]]]);
    for (const [file, way] of ways) {
      const next = [...(uses.get(file) ?? [])].filter((other) => !`${file}::`.startsWith(`${other}::`));
      if (next.includes(start)) {
        circles.set([...way].sort().join(), [...way, start].join(" → "));
        break;
      }
      for (const other of next) if (!ways.has(other)) ways.set(other, [...way, other]);
    }
  }
  return [...circles.values()];
}
