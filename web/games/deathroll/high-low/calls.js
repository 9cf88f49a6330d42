/** How Grix calls high-low, and what it sounds like. `#` stands for the name of whoever it is about. */

import { knock, sounds, tone } from "../../../shell/sound.js";
import { callerOf } from "../crowd/calls.js";

export const call = callerOf({
  opening: ["hungry", "All together, now. Roll!", "One roll each. Aim high.", "Somebody here is about to pay."],
  underWay: ["smug", "They have started already.", "Mind the dice. They are flying."],
  first: ["smug", "#: best and worst at once.", "# sets the mark.", "Beat that. Or sink under it."],
  high: ["robbed", "# takes the top!", "Make way for #!", "Up goes #!", "A new crown for #!"],
  low: ["gloating", "Down to the cellar, #!", "# gets the bill.", "Oh dear, #. Oh lovely.", "Lower still! Thanks, #."],
  ceiling: ["robbed", "# hits the rafters!", "It goes no higher, #!"],
  floor: ["gloating", "A 1! Oh, #.", "# has found the floor."],
  tie: ["suspicious", "# draws level!", "A tie? I smell a roll-off.", "Budge up for #."],
  middle: ["smug", "# hides in the crowd.", "Safe and dull, #.", "No gold, no tears for #.", "Next! Nothing for #."],
  oneLeft: ["hungry", "All eyes on #.", "Just you now, #.", "No pressure, #."],
  lastRoll: ["sweating", "The last roll. Hush!", "I can't look. I'm looking.", "Somebody hold my purse."],
  stolen: ["robbed", "# steals it at the last!", "On the last roll! #!"],
  sunk: ["gloating", "All that wait, to pay, #!", "Last to roll, first to pay!"],
  stands: ["smug", "And nothing moves.", "All that fuss, #."],
  rollOff: ["hungry", "A tie! Roll it off.", "No sharing in my tavern."],
  again: ["sweating", "Still level! Again!", "Again! I have all night.", "Once more, you lot."],
  paid: ["gloating", "Purse out, #.", "Pay up, #. Slowly. I like to watch.", "Count it twice, #."],
  even: ["sulking", "Nobody pays? In my tavern?", "All the same. How dreary.", "What a waste of good dice."],
});

/** @typedef {Parameters<typeof call>[0]} Occasion */

/**
 * A roll lands on a note as high as its place on the scale.
 * @param {number} height 0 to 1
 * @param {Occasion} occasion
 */
export function soundRoll(height, occasion) {
  knock(700, { volume: 0.3 });
  tone(196 * 4 ** height, { wave: "triangle", length: 0.25, volume: 0.1 });
  if (["high", "ceiling", "stolen"].includes(occasion)) sounds.coins(4);
  if (["low", "floor", "sunk"].includes(occasion))
    tone(220, { wave: "sawtooth", slideTo: 70, length: 0.4, volume: 0.05 });
}
