import { confirm, isCancel, multiselect } from "@clack/prompts";

export interface Choice<Value> {
  value: Value;
  label: string;
  hint: string;
}

/** The values that the person at the terminal picks. None if they give up. */
export async function pick<Value>(message: string, choices: Choice<Value>[]): Promise<Value[]> {
  const options = choices.map(({ label, hint }, value) => ({ value, label, hint }));
  const picked = await multiselect({ message, options, required: false, maxItems: 12 });
  return isCancel(picked) ? [] : choices.filter((_, nth) => picked.includes(nth)).map(({ value }) => value);
}

export async function agrees(message: string): Promise<boolean> {
  return (await confirm({ message })) === true;
}
