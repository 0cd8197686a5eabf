"""`BalanceReport`: the result of `balance`, and its tables."""

from collections.abc import Sequence

from madminute.analysis import balance
from madminute.models.catalogue import Catalogue
from madminute.output.checksums import embed_checksum
from madminute.presentation.weapon_view import WeaponView, build_weapon_view
from madminute.renderers.report_tables import Cell, NumberCell, ReportTable, build_report_workbook, create_integer_cell

_MAX_NAMES_IN_CELL = 20
_IGNORED_KEYS = ("fitted", "burst", "blast_radius")


class BalanceReport:
    """The dominated weapons, duplicates and price outliers of a book. Create one with `Book.balance`."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.names = {weapon.id: weapon.name for weapon in catalogue.weapons}
        source_order = {weapon_id: index for index, weapon_id in enumerate(self.names)}
        groups = balance.split_comparable_groups(catalogue, balance.build_stat_frame(catalogue))
        self.dominated = sorted(
            (entry for group in groups for entry in balance.iter_dominated(group, len(self.names))),
            key=lambda entry: source_order[entry.id],
        )
        self.duplicates = sorted(
            (entry for group in groups for entry in balance.iter_duplicates(group, catalogue)),
            key=lambda entry: source_order[entry.ids[0]],
        )
        self.price_outliers = sorted(
            (entry for group in groups for entry in balance.iter_price_outliers(group)),
            key=lambda entry: (-max(entry.ratio, 1 / entry.ratio), source_order[entry.id]),
        )
        self.incomparable = sorted(
            self.names.keys() - {weapon_id for group in groups for weapon_id in group.index},
            key=source_order.__getitem__,
        )

    def render_workbook(self) -> bytes:
        """Return an `.xlsx` file with a worksheet for each list."""
        dominated_rows: list[list[Cell]] = [
            [
                *self._format_identity(entry.id),
                self.names[entry.dominated_by[0]],
                self.describe_advantages(entry),
                self.describe_ignored_stats(entry),
                create_integer_cell(entry.dominator_count),
                self.format_names(entry.dominated_by[1:], _MAX_NAMES_IN_CELL, entry.dominator_count - 1),
            ]
            for entry in self.dominated
        ]
        duplicate_rows: list[list[Cell]] = [
            [*self._format_identity(weapon_id), self.names[entry.ids[0]]]
            for entry in self.duplicates
            for weapon_id in entry.ids[1:]
        ]
        price_rows: list[list[Cell]] = [
            [
                *self._format_identity(entry.id),
                self.format_stat(entry.id, "price"),
                self.format_stat(entry.median_peer, "price"),
                NumberCell(entry.ratio, '0.00"×"', f"{entry.ratio:.2f}"),
                self.describe_peers(entry),
            ]
            for entry in self.price_outliers
        ]
        incomparable_rows = list(map(self._format_identity, self.incomparable))
        identity = ["Entry", "Its Type"]
        tables = [
            ReportTable(
                "Dominated",
                "Dominated weapons",
                [*identity, "Dominated by", "Which is better in", "Not counted", "Dominators", "Also dominated by"],
                dominated_rows,
                ["Another weapon of the same Type is at least as good in every stat, and better in one."],
            ),
            ReportTable("Duplicates", "Duplicates under other names", [*identity, "Same as"], duplicate_rows),
            ReportTable(
                "Prices",
                "Prices furthest from their peers'",
                [*identity, "Its price", "Peers' median", "Ratio", "Nearest peers in stats"],
                price_rows,
            ),
            ReportTable(
                "Not compared",
                "Weapons that were not compared",
                identity,
                incomparable_rows,
                ["No other weapon has the same Type, currency and set of stats."],
            ),
        ]
        return embed_checksum(build_report_workbook(tables), "xlsx")

    def format_stat(self, weapon_id: str, key: str) -> str:
        return self._build_view(weapon_id).format_cell(key)

    def format_names(self, ids: Sequence[str], max_count: int, total_count: int | None = None) -> str:
        """Join the names of the first `max_count` of `ids`, and count the rest of `total_count`."""
        names = [self.names[weapon_id] for weapon_id in ids[:max_count]]
        omitted_count = (total_count or len(ids)) - len(names)
        return "; ".join([*names, f"and {omitted_count:,} more"] if omitted_count else names)

    def describe_advantages(self, entry: balance.Dominated) -> str:
        """Return text such as `REL G against A`, for each stat in which the first dominator of `entry` is better."""
        return "; ".join(
            f"{self._catalogue.labels.format(f'weapons.{key}')} "
            f"{self.format_stat(entry.dominated_by[0], key)} against {self.format_stat(entry.id, key)}"
            for key in entry.worse_in
        )

    def describe_ignored_stats(self, entry: balance.Dominated) -> str:
        """Return what `entry` has, and its first dominator lacks, in the columns that dominance ignores."""
        view, dominator_view = self._build_view(entry.id), self._build_view(entry.dominated_by[0])
        lines = filter(None, map(view.get_column, _IGNORED_KEYS))
        return "; ".join(view.format_line(line) for line in lines if line != dominator_view.get_column(line.key))

    def describe_peers(self, entry: balance.PriceOutlier) -> str:
        return "; ".join(f"{self.names[peer]} ({self.format_stat(peer, 'price')})" for peer in entry.peers)

    def _build_view(self, weapon_id: str) -> WeaponView:
        return build_weapon_view(self._catalogue.records[weapon_id], self._catalogue.labels)

    def _format_identity(self, weapon_id: str) -> list[str]:
        return [self.names[weapon_id], self._catalogue.records[weapon_id].type]
