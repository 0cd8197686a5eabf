"""`balance`: dominated weapons, duplicates, and prices that are far from those of similar weapons."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np
import pandas as pd

from madminute.analysis.dominance import find_dominators
from madminute.analysis.nearest_peers import find_nearest_rows
from madminute.models.catalogue import Catalogue
from madminute.models.records.base import Record
from madminute.models.stat_numbers import LOWER_IS_BETTER_KEYS, ORDINAL_CODES, extract_stat_numbers, normalize_price
from madminute_schemas.notation.stats import BY_SHOT
from madminute_schemas.weapons import COLUMNS

PEER_COUNT = 3
MIN_PRICE_FACTOR = 2
# Divided equally among the weapons, so that the report's size is never quadratic.
_MAX_LISTED_DOMINATORS = 2_000_000
# Peers are matched on the difference in these stats, and on the ratio of any other.
_INTERVAL_KEYS = ("acc", "rm", *ORDINAL_CODES)


class Dominated(Record, frozen=True):
    id: str
    # Cheapest first. It is shorter than `dominator_count` only in a very large book.
    dominated_by: Sequence[str]
    dominator_count: int
    # The keys of the columns in which the first of `dominated_by` is better.
    worse_in: Sequence[str]


class Duplicates(Record, frozen=True):
    ids: Sequence[str]


class PriceOutlier(Record, frozen=True):
    id: str
    # Nearest first.
    peers: Sequence[str]
    # The peer with the median price.
    median_peer: str
    # The weapon's price divided by that of `median_peer`.
    ratio: float


def build_stat_frame(catalogue: Catalogue) -> pd.DataFrame:
    """Return the numeric stats of `catalogue`, indexed by weapon id. A blank stat is NaN."""
    rows = [extract_stat_numbers(weapon, catalogue.numbers, catalogue.settings.units) for weapon in catalogue.weapons]
    return pd.DataFrame(rows, index=list(catalogue.records), dtype=float)


def split_comparable_groups(catalogue: Catalogue, stats: pd.DataFrame) -> list[pd.DataFrame]:
    """Split `stats` by Type, currency and set of non-blank stats. Each group has only its non-blank columns."""
    indexes_by_key: defaultdict[Hashable, list[int]] = defaultdict(list)
    for index, (weapon, is_blank) in enumerate(zip(catalogue.weapons, stats.isna().to_numpy(), strict=True)):
        currency = normalize_price(weapon.price).currency if weapon.price else None
        indexes_by_key[weapon.type, currency, weapon.pen == BY_SHOT, is_blank.tobytes()].append(index)
    groups = (stats.iloc[indexes].dropna(axis=1) for indexes in indexes_by_key.values() if len(indexes) > 1)
    return [group for group in groups if not group.empty]


def iter_dominated(group: pd.DataFrame, weapon_count: int) -> Iterator[Dominated]:
    """Yield the dominated weapons of `group`, which is from a book of `weapon_count` weapons."""
    keys = sorted(group.columns, key=lambda key: key != "price")
    scores = group[keys].to_numpy() * [-1 if key in LOWER_IS_BETTER_KEYS else 1 for key in keys]
    ids = group.index.tolist()
    for index, dominator_count, listed_indexes in find_dominators(scores, _MAX_LISTED_DOMINATORS // weapon_count):
        worse_keys = (keys[key_index] for key_index in np.flatnonzero(scores[index] < scores[listed_indexes[0]]))
        column_keys = sorted({key.partition(".")[0] for key in worse_keys}, key=list(COLUMNS).index)
        yield Dominated(ids[index], [ids[other] for other in listed_indexes], dominator_count, column_keys)


def iter_duplicates(group: pd.DataFrame, catalogue: Catalogue) -> Iterator[Duplicates]:
    """Yield each set of weapons in `group` that have equal stats and also fire, load and are fitted alike."""
    ids_by_key: defaultdict[Hashable, list[str]] = defaultdict(list)
    for weapon_id, *numbers in group[group.duplicated(keep=False)].itertuples():
        weapon = catalogue.derived_weapons[weapon_id]
        entry, accessories = weapon.entry, catalogue.records[weapon_id].printed.fitted
        key = (*numbers, weapon.mechanics, entry.cal, entry.blast_radius, entry.lethal, accessories)
        ids_by_key[key].append(weapon_id)
    return (Duplicates(ids) for ids in ids_by_key.values() if len(ids) > 1)


def iter_price_outliers(group: pd.DataFrame) -> Iterator[PriceOutlier]:
    """Yield each weapon of `group` whose price differs from its peers' median by `MIN_PRICE_FACTOR` or more.

    A price of 0 has no ratio, so such a weapon is ignored.
    """
    if "price" not in group or len(priced := group[group["price"] > 0]) <= PEER_COUNT:
        return
    ids, prices, stats = priced.index.tolist(), priced["price"].to_numpy(), priced.drop(columns="price")
    values = stats.to_numpy(copy=True)
    is_ratio_stat = ~stats.columns.isin(_INTERVAL_KEYS)
    values[:, is_ratio_stat] = np.log1p(values[:, is_ratio_stat])
    peers = find_nearest_rows(values, PEER_COUNT)
    median_peers = peers[np.arange(len(peers)), prices[peers].argsort(axis=1, kind="stable")[:, PEER_COUNT // 2]]
    median_prices = prices[median_peers]
    is_outlier = np.maximum(prices, median_prices) >= MIN_PRICE_FACTOR * np.minimum(prices, median_prices)
    for index in np.flatnonzero(is_outlier):
        ratio = float(prices[index] / median_prices[index])
        yield PriceOutlier(ids[index], [ids[peer] for peer in peers[index]], ids[median_peers[index]], ratio)
