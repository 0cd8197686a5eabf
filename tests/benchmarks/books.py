"""Varied, valid books from a seed. No two rows are alike."""

import csv
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import xlsxwriter
from PIL import Image, ImageDraw

HEADERS = (
    "Name Type ACT REL ACC RM RNG PEN DC CAL CAP ROF CON WT AV Price Feed Loader Clip RPM Features Section Notes"
).split()
PISTOL = {".22LR": (2, 1), ".32 ACP": (2, 1), ".380": (2, 2), "9mmP": (4, 2), "9x19mm": (4, 2), ".45 ACP": (3, 3)}
REVOLVER = {".38 Special": (3, 2), ".357 Magnum": (4, 3), ".44 Magnum": (5, 4), ".45LC": (4, 3)}
RIFLE = {"5.56mm NATO": (5, 2), "7.62mmS": (6, 3), "7.62x51mm": (7, 4), ".303": (7, 4), ".30-30": (6, 3)}
SHOT = {"12ga": ("by shot", 7), "20ga": ("by shot", 6), "10-gauge": ("by shot", 9)}
# Type, ACT, calibres, feed, smallest and largest capacity, longest range.
WEAPON_KINDS = [
    ("HG", "SL", PISTOL, "box", 6, 20, 200),
    ("HG", "SL", PISTOL, "box", 6, 20, 200),
    ("HG", "DA", REVOLVER, "swing-out", 5, 8, 200),
    ("HG", "SA", REVOLVER, "gate", 5, 7, 100),
    ("SMG", "AU", PISTOL, "box", 15, 50, 300),
    ("CAR", "LA", REVOLVER, "tube", 6, 15, 300),
    ("RIF", "BA", RIFLE, "clip", 5, 10, 1000),
    ("RIF", "SL", RIFLE, "box", 5, 25, 800),
    ("RIF", "AU", RIFLE, "box", 20, 45, 800),
    ("SHG", "PA", SHOT, "tube", 3, 9, 50),
    ("SHG", "SS", SHOT, "break", 1, 2, 50),
    ("HVY", "AU", RIFLE, "belt", 50, 250, 1500),
    ("BOW", "", None, "", 0, 0, 200),
    ("MEL", "C", None, "", 0, 0, 0),
]
SYLLABLES = "al ber cor dun el far gar hol ing kes lor mar nor os pel ran sted tor ul ven wick".split()
WORDS = (
    "issued carried stamped milled heavy light frontier service police export late early pattern barrel stock grip "
    "sight trigger finish rare common copied licensed prized worn reliable awkward balanced with and in for the a"
).split()
PROSE_WORDS = (
    "action adopted after against ammunition armourers army arsenal assembled barrel batch bayonet before blued bolt "
    "border breech built captured cartridge cavalry chamber cheap civilian coastal collectors colonial contract "
    "converted corrosion crates customs decade demand depot desert designed despite dust earned engraved extractor "
    "factory failed famous favoured few field fired forged fouling garrison guards gunsmiths hammer handling hunters "
    "improved inspectors jammed jungle kept later licence machined magazine maker's many marines markings militia most "
    "mountain mud never nickel officers often ordered owners parts patent patrol plain praised production prototype "
    "quickly railway rarely rebuilt receiver recoil recruits refused regiment replaced reputation reserve rifling "
    "rugged safety sailors seldom served shipped shortened simple smugglers sold soldiers spring steel still surplus "
    "survived thousands tolerances tooling trade trials troops unpopular veterans walnut war well-made winter workshop"
).split()
FUNCTION_WORDS = "the the the a a of of and and to in in was were it its with for by but that from on as".split()


def generate_weapon(rng, number):
    kind, act, calibres, feed, min_capacity, max_capacity, max_range = rng.choice(WEAPON_KINDS)
    maker = "".join(rng.sample(SYLLABLES, rng.randint(2, 3))).title()
    row = {
        "Name": f"{maker} {rng.choice(['Model', 'Mk', 'Type', 'Pattern', 'Service Model'])} {number}",
        "Type": kind,
        "ACT": act,
        "REL": rng.choice("DBAGX"),
        "ACC": f"{rng.randint(-2, 3):+d}",
        "CON": rng.choice("VPJLN"),
        "WT": f"{rng.randint(3, 120) / 10}kg",
        "AV": rng.choice("RUCE"),
        "Price": f"${rng.randint(2, 2000) * 5:,}",
        "Feed": feed,
        "Section": f"{kind} {number // 400 + 1}",
    }
    if max_range:
        row["RNG"] = f"{rng.randint(max(2, max_range // 40), max_range // 10) * 10}m/yd"
    if rng.random() < 0.6:
        row["Notes"] = " ".join(rng.choices(WORDS, k=rng.randint(4, 28))).capitalize() + "."
    if not calibres:
        return row | {"PEN": rng.randint(0, 4), "DC": rng.randint(1, 5)}
    row["CAL"] = rng.choice(list(calibres))
    if rng.random() < 0.5:
        row["PEN"], row["DC"] = calibres[row["CAL"]]
    sizes = sorted(
        rng.sample(range(min_capacity, max_capacity + 1), rng.choice([1, 1, 1, 2, 3]) if feed == "box" else 1)
    )
    row["CAP"] = "/".join(map(str, sizes)) + rng.choice(["", "", "+1"] if feed in ("box", "tube") else [""])
    if act == "AU":
        row |= {"RM": rng.choice(["-1/3", "-1/2", "-1", "-2", "-3"]), "RPM": rng.randint(16, 48) * 25}
    if act in ("SL", "AU", "DA"):
        row["Features"] = rng.choice(["", "", "", "compensator", "heavy", "light", "layout, compensator"])
    if act in ("SA", "BA", "PA"):
        row["ROF"] = 1
    row["Loader"] = rng.choice(["", "speed-loader", "strip", "half-moon"]) if feed == "swing-out" else ""
    row["Clip"] = 5 if feed == "clip" else ""
    return row


def generate_rows(count, seed, *, invalid=False):
    rng = random.Random(seed)
    for number in range(1, count + 1):
        row = generate_weapon(rng, number)
        if invalid:
            column, value = rng.choice([("REL", "Z"), ("ACC", "+9"), ("WT", "heavy"), ("CON", "pockit"), ("DC", "x")])
            row[column] = value
        yield [row.get(header, "") for header in HEADERS]


def generate_prose(rng, word_count):
    """Return `word_count` words of Markdown in sentences, with commas, one italic phrase and sometimes a bold word."""
    words = [rng.choice(FUNCTION_WORDS if rng.random() < 0.4 else PROSE_WORDS) for _ in range(word_count)]
    start = 0
    while start < word_count:
        end = min(start + rng.randint(8, 22), word_count)
        words[start] = words[start].capitalize()
        if end - start > 12:
            words[rng.randrange(start + 3, end - 3)] += ","
        words[end - 1] += "."
        start = end
    index = rng.randrange(word_count // 2 - 1)
    words[index : index + 2] = f"*{words[index]}", f"{words[index + 1]}*"
    if rng.random() < 0.3:
        index = rng.randrange(word_count // 2, word_count)
        words[index] = f"**{words[index]}**"
    return " ".join(words)


def generate_photograph(rng, width, height):
    """Return noise at several scales, which compresses as poorly as a real photograph."""
    image = Image.fromarray(rng.integers(0, 256, (4, 6, 3), dtype=np.uint8))
    for fraction, strength in [(64, 0.3), (16, 0.18), (4, 0.1), (1, 0.04)]:
        size = (width // fraction, height // fraction)
        detail = Image.fromarray(rng.integers(0, 256, size[::-1], dtype=np.uint8)).convert("RGB")
        image = Image.blend(image.resize(size, Image.Resampling.BILINEAR), detail, strength)
    return image


def generate_transparent_image(rng, width, height):
    """Return a photograph masked by a random polygon."""
    outline = Image.new("L", (2 * width, 2 * height))
    angles = np.linspace(0, 2 * np.pi, 40, endpoint=False)
    radii = rng.uniform(0.6, 1, len(angles))
    corners = zip(width * (1 + radii * np.cos(angles)), height * (1 + radii * np.sin(angles)), strict=True)
    ImageDraw.Draw(outline).polygon(list(corners), fill=255)
    image = Image.new("RGBA", (width, height))
    image.paste(generate_photograph(rng, width, height), mask=outline.reduce(2))
    return image


def write_image(directory, number, seed):
    rng = np.random.default_rng([seed, number])
    if number % 4 == 3:
        name = f"art/{number}.png"
        generate_transparent_image(rng, 1800, 1200).save(directory / name, compress_level=1)
    else:
        name = f"art/{number}.jpg"
        generate_photograph(rng, 3000, 2000).save(directory / name, quality=90)
    return name


def write_illustrated_book(path, count, seed):
    """Write the weapons of `write_book`, each with a JPEG or, one in four, a transparent PNG."""
    (path.parent / "art").mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(2) as pool:
        names = pool.map(lambda number: write_image(path.parent, number, seed), range(count))
    illustrated = [[*row, name] for row, name in zip(generate_rows(count, seed), names, strict=True)]
    return write_table(path, [[*HEADERS, "Image"], *illustrated])


def edit_price(path, edit_index):
    """Change the price in the row that `edit_index` selects, and return the new price."""
    table = list(csv.reader(path.read_text(encoding="utf-8").splitlines()))
    table[1 + edit_index * 37 % (len(table) - 1)][table[0].index("Price")] = price = f"${777_001 + edit_index:,}"
    write_table(path, table)
    return price


def write_book(path, count, seed, *, invalid=False):
    return write_table(path, [HEADERS, *generate_rows(count, seed, invalid=invalid)])


def write_prose_book(path, count, seed):
    """Write the weapons of `write_book`, each with a Description of 70 words."""
    rng = random.Random(seed)
    rows = [[*row, generate_prose(rng, 70)] for row in generate_rows(count, seed)]
    return write_table(path, [[*HEADERS, "Description"], *rows])


def write_table(path, table):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".xlsx":
        with xlsxwriter.Workbook(path) as workbook:
            sheet = workbook.add_worksheet("Weapons")
            for number, row in enumerate(table):
                sheet.write_row(number, 0, row)
    else:
        with path.open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(table)
    return path
