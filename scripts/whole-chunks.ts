import { dirname } from "node:path";
import type { BunPlugin } from "bun";

const NAMESPACE = "whole";

/**
 * Gives each of these modules its own copy of all the source that it imports statically, so that it is one chunk.
 * Split by who shares what, it would be dozens, and each costs 0.1 ms to load. The copies share no state, and no
 * class: what crosses a dynamic import must not be tested with `instanceof`.
 */
export function wholeChunks(roots: string[]): BunPlugin {
  const parts = (id: string): [root: string, path: string] => [
    id.slice(0, id.indexOf(":")),
    id.slice(id.indexOf(":") + 1),
  ];
  return {
    name: "whole chunks",
    setup(build) {
      build.onResolve({ filter: /^[^/]/ }, ({ path, importer, namespace, kind }) => {
        const copied = namespace === NAMESPACE || /^\d+:/.test(importer);
        const [root, from] = copied ? parts(importer) : [String(roots.indexOf(importer)), importer];
        if (root === "-1" || path.startsWith("node:")) return undefined;
        const resolved = Bun.resolveSync(path, dirname(from));
        const copy = kind === "import-statement" && path.startsWith(".") && resolved.endsWith(".ts");
        return copy ? { path: `${root}:${resolved}`, namespace: NAMESPACE } : { path: resolved, namespace: "file" };
      });
      build.onLoad({ filter: /./, namespace: NAMESPACE }, async ({ path }) => ({
        contents: await Bun.file(parts(path)[1]).text(),
        loader: "ts",
      }));
    },
  };
}
