export * from "./episodes/rounds.ts";
