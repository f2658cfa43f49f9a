export * from "./advice/advice.ts";
