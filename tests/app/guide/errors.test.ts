import { expect, test } from "bun:test";
import { Reporter } from "../../learning/reporter.ts";

const REFUSED = 'psycopg2.OperationalError: connection to server at "127.0.0.1", port 5432 failed';

test.each([
  [`${REFUSED}: FATAL: role "shop" does not exist`, "…FATAL: role 'shop' does not exist"],
  ["sh: 1: vitest: not found", "vitest: not found"],
  [`Error: Module '"@shop/core"' is missing`, "Module '@shop/core' is missing"],
])("the guide quotes %j as %j", (error, quoted) => {
  const agent = new Reporter();
  agent.fails("./job.sh", error);
  agent.passes("createuser shop");
  agent.passes("./job.sh");
  expect(agent.repo.ok("borg guide")).toContain(`\`createuser shop\`, for "${quoted}"`);
});
