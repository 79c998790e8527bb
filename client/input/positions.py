"""Where the character keys are: hardware codes, and the US QWERTY symbol that names each."""

# Each row of the main block, by the PC scancode of its first key. All of the block is here, since
# a layout may put any letter anywhere: Dvorak's W is where QWERTY has its comma.
ROWS = {0x02: "1234567890-=", 0x10: "qwertyuiop[]", 0x1E: "asdfghjkl;'`", 0x2B: "\\zxcvbnm,./"}
# pyglet's symbol for a character key is its ASCII code.
SYMBOLS = {
    first + column: ord(character)
    for first, row in ROWS.items()
    for column, character in enumerate(row)
}
SCANCODES = {symbol: scancode for scancode, symbol in SYMBOLS.items()}

X11_OFFSET = 8  # an X11 keycode is the scancode plus this
WINDOWS_EXTENDED = 1 << 24  # marks the keypad and media keys that reuse the block's scancodes
LATIN_END = 0x100  # the game's fonts are sure to have the letters below this


def x11_symbol(keycode: int) -> int | None:
    return SYMBOLS.get(keycode - X11_OFFSET)


def windows_symbol(key_data: int) -> int | None:
    """From the lParam of a key message."""
    return None if key_data & WINDOWS_EXTENDED else SYMBOLS.get(key_data >> 16 & 0xFF)


def legend(symbol: int, printed: int) -> str:
    """The label of a key whose layout gives it the code point `printed`.

    Keyboards for other scripts carry the US letters too, so those are the fallback.
    """
    readable = printed < LATIN_END and chr(printed).isprintable() and not chr(printed).isspace()
    character = chr(printed if readable else symbol)
    capital = character.upper()
    return capital if len(capital) == 1 and ord(capital) < LATIN_END else character
