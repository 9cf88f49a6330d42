/** How Grix calls a game that he is not in. `#` stands for the name of whoever it is about. */

import { playerName } from "../../../shell/dom.js";

/** @import { Mood } from "../../../stage/reactions.js" */

/** @satisfies {Record<string, [Mood, ...string[]]>} */
const CALLS = {
  circle: ["hungry", "Gather round. Fewer of you soon.", "So many purses in one ring!", "Elbows in, gold out."],
  bracket: ["hungry", "Two at a time, like the ark.", "The draw is made. Blame the hat.", "One crown. Many mugs."],
  watching: ["smug", "I only call it. And count it.", "Don't mind me. Mind the die.", "Lovely, when it's not my gold."],
  opens: ["smug", "# opens. Nothing to fear yet.", "From the top, #.", "Fresh die for #.", "Your go, #. Be brave."],
  duel: ["hungry", "Step up, #.", "# opens. Hush, you lot.", "Next two! # first.", "Room for #, please."],
  lastTwo: [
    "hungry",
    "Two left. I can smell the pot.",
    "The last two! Bar the door.",
    "One more 1 and we all go home.",
  ],
  plunge: ["robbed", "# fell down the stairs!", "Steady on, #!", "What a drop, #!", "# is in a hurry."],
  crawl: ["sulking", "Some of us have beds, #.", "# barely touched it.", "Thrilling, #. Truly."],
  low: [
    "uneasy",
    "# hands on a hot one.",
    "Getting warm in here.",
    "Small numbers, big eyes.",
    "Oh, that's unkind, #.",
  ],
  brink: ["sweating", "I can't look. I'm looking.", "# leaves a coffin open.", "Somebody hold my purse."],
  survived: [
    "suspicious",
    "# lives! Check those sleeves.",
    "Not today, says #.",
    "# wriggles out!",
    "By a whisker, #.",
  ],
  out: ["gloating", "A 1! Good night, #.", "# is out. Mind the step.", "Down goes #!", "One for #. Just the one."],
  suddenlyOut: ["gloating", "From all the way up there, #!", "# found the trapdoor!", "I'll tell that one for years."],
  left: ["suspicious", "# has fled. The gold stays.", "Was it something I said, #?", "# remembers an appointment."],
  champion: ["robbed", "All that gold, and none for me.", "#! I always believed in you.", "Drinks are on #!"],
};

/** @typedef {keyof typeof CALLS} Occasion */

/** @typedef {{ mood: Mood, words: (string | HTMLElement)[] }} Call */

/**
 * The lines of an occasion come round in turn, from a random first.
 * @template {string} Key
 * @param {Record<Key, [Mood, ...string[]]>} calls
 * @returns {(occasion: Key, name?: string) => Call}
 */
export function callerOf(calls) {
  /** @type {Partial<Record<Key, number>>} */
  const said = {};
  return (occasion, name = "") => {
    const [mood, ...lines] = calls[occasion];
    const at = ((said[occasion] ?? Math.floor(Math.random() * lines.length)) + 1) % lines.length;
    said[occasion] = at;
    const [before, after] = lines[at].split("#");
    return { mood, words: after === undefined ? [before] : [before, playerName(name), after] };
  };
}

export const call = callerOf(CALLS);

/**
 * @param {import("api").FriendlyRoll} roll
 * @returns {Occasion | undefined}
 */
export function occasionOf({ from, value }) {
  if (value === 1) return from >= 30 ? "suddenlyOut" : "out";
  if (from <= 3) return "survived";
  if (value <= 3) return "brink";
  if (value * 8 < from) return "plunge";
  if (value <= 9) return "low";
  return value > from * 0.95 ? "crawl" : undefined;
}
