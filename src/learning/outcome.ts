export * from "./episodes/outcome.ts";
