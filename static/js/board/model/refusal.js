// @ts-check

/** A "no" in the player's words. */
export class Refusal extends Error {}
