// A process of its own: adds records, counts on a shared one, compacts, and prints each record once it is stored.
import { writeSync } from "node:fs";
import { memoryIn, put, scar } from "./records.ts";

const [store, name, rounds] = process.argv.slice(2);
const memory = memoryIn(store);
for (let round = 0; round < Number(rounds); round++) {
  put(memory, scar(`${name}-${round}`));
  writeSync(1, `${name}-${round}\n`);
  memory.update("scar:counter", (old) => scar("counter", { successes: (old?.successes ?? 0) + 1 }));
  if (round % 3 === 0) memory.rewrite(() => {});
}
