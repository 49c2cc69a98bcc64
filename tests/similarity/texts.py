"""Random texts that lie close together, in several scripts."""

ALPHABETS = {
    "binary": "ab",
    "latin": "aaeeionrstlmhdcbuyg ",
    "cyrillic": "ааооеинтсрвлкмдпуяй ",
    "japanese": "さとうすずきたなかミナトガス佐藤鈴木田中高橋𠮷",
}


def mistype(rng, text, alphabet, edits):
    letters = list(text)
    for _ in range(edits):
        at = rng.randrange(len(letters))
        match rng.randrange(4):
            case 0:
                letters.insert(at + rng.randrange(2), rng.choice(alphabet))
            case 1 if len(letters) > 1:
                del letters[at]
            case 2:
                letters[at : at + 2] = reversed(letters[at : at + 2])
            case _:
                letters[at] = rng.choice(alphabet)
    return "".join(letters).strip() or alphabet[0]


def near_texts(rng, alphabet, count, stems=30, longest=22):
    originals = ["".join(rng.choices(alphabet, k=rng.randint(1, longest))) for _ in range(stems)]
    return [mistype(rng, rng.choice(originals), alphabet, rng.randrange(5)) for _ in range(count)]
