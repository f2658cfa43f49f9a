import { expect, test } from "bun:test";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { BINARY, ERROR, Repository } from "../../world.ts";

async function withClient(repo, use) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(new StdioClientTransport({ command: BINARY, args: ["mcp"], cwd: repo.cwd, env: repo.env }));
  async function call(name, values = {}) {
    const { content, isError } = await client.callTool({ name, arguments: values });
    return `${isError ? "refused: " : ""}${content[0].text}`;
  }
  try {
    await use(call, client);
  } finally {
    await client.close();
  }
}

test("the tools read and write the same memory as the commands", async () => {
  const repo = new Repository();
  await withClient(repo, async (call, client) => {
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toEqual([
      "recall",
      "search",
      "show",
      "brief",
      "guide",
      "note",
      "edit",
      "outcome",
    ]);
    expect(await call("recall", { output: ERROR })).toBe("No hint applies.");
    repo.teach();
    const { id } = repo.scar();
    expect(await call("recall", { output: `starting\n${ERROR}\n` })).toContain(id);
    expect(await call("search", { query: "rates table" })).toContain(id);
    expect(await call("search", { query: "rates", directory: repo.home })).toBe("Nothing matches.");
    expect(await call("brief", { task: "load the rates" })).toContain(id);
    expect(await call("show", { id: "last" })).toContain("+ok");
    expect(await call("edit", { id, steps: ["make seed"] })).toContain("running `make seed` and editing state");
    expect(await call("edit", { id, drop: ["nothing"] })).toStartWith("refused: ");
    await call("note", { id, text: "seed it \x1b[31mfirst" });
    expect(await call("guide")).toContain("seed it first");
    expect(await call("outcome", { id, outcome: "failed" })).toContain("1 miss");
    expect(repo.scar()).toMatchObject({ note: "seed it first", misses: 1 });
    expect(repo.json("borg readout --json")).toEqual({ named: [id], opened: [id], acted: [id], held: [] });
  });
});

test("a bad call is refused, and the server goes on", async () => {
  await withClient(new Repository(), async (call) => {
    expect(await call("show", { id: "3fa9" })).toStartWith('refused: no scar matches "3fa9"');
    expect(await call("outcome", { id: "last", outcome: "maybe" })).toStartWith("refused: ");
    expect(await call("brief", { directory: "gone" })).toStartWith("refused: ");
    expect(await call("brief")).toBe("No leads.");
    expect(await call("guide")).toContain("borg learn");
  });
});

test("it answers what was asked before stdin ended, then exits", () => {
  const request = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name: "brief", arguments: {} } };
  const { result } = new Repository().json("borg mcp", `not json\n${JSON.stringify(request)}\n`);
  expect(result.content[0].text).toBe("No leads.");
});
