"""The names of the bots in a circle or a bracket."""

REGULARS = (
    "Old Brannock", "Mother Tallow", "Pickle", "Sergeant Moss", "Nettle", "Two Coppers", "Hobb", "Widow Ash",
    "Fennick", "Big Ulla", "Soot", "Brother Barley", "Quill", "Dame Thistle", "Mudlark", "Tansy",
    "One-Boot Odo", "Cinder", "Gaffer Rook", "Wick", "Salt Meg", "Bodkin", "Lanky Pell", "Dregs",
    "Captain Eel", "Marrow", "Little Yarrow", "Flint", "Aunt Cask", "Ratchet", "Sleepy Tam", "Burdock",
)  # fmt: skip
