/** A shell's set-up hands over its notes in this variable. */
export const NOTED = "BORG_NOTED";
