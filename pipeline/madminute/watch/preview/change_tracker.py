"""Determining which weapons a save changed."""

from madminute.models.catalogue import Catalogue
from madminute.output.book_dependencies import iter_book_dependencies
from madminute.pipeline import CheckedBook
from madminute.watch.input_tracker import read_file_state
from madminute.watch.preview.state import WeaponChange, WeaponItem, generate_version_token


class ChangeTracker:
    def __init__(self) -> None:
        # None until the first valid save.
        self._inputs_by_id: dict[str, object] | None = None
        self._shared_inputs: object = None
        self._change: WeaponChange | None = None

    def record_save(self, book: CheckedBook, catalogue: Catalogue) -> WeaponChange | None:
        """Return the weapons that this save edited or added, or None if it changed only something else.

        A save that changes nothing returns the previous result, because one save can be detected twice.
        """
        image_states = {weapon_id: read_file_state(path) for weapon_id, path in catalogue.image_paths.items()}
        previous_inputs = self._inputs_by_id
        self._inputs_by_id = {weapon.id: (weapon, image_states.get(weapon.id)) for weapon in catalogue.weapons}
        changed_weapons = [
            WeaponItem(weapon.id, weapon.name)
            for weapon in catalogue.weapons
            if previous_inputs is not None and previous_inputs.get(weapon.id) != self._inputs_by_id[weapon.id]
        ]
        previous_shared_inputs, self._shared_inputs = self._shared_inputs, _read_shared_inputs(book, catalogue)
        if changed_weapons:
            self._change = WeaponChange(generate_version_token(), changed_weapons)
        elif self._shared_inputs != previous_shared_inputs:
            self._change = None
        return self._change


def _read_shared_inputs(book: CheckedBook, catalogue: Catalogue) -> object:
    """Return a comparable summary of the inputs that belong to no single weapon."""
    paths = [
        *iter_book_dependencies(book),
        *book.project.templates_directory.glob("*.j2"),
        *book.project.themes_directory.glob("*.toml"),
    ]
    return (
        catalogue.settings,
        [weapon.id for weapon in catalogue.weapons],
        (catalogue.calibres, catalogue.ammunition, catalogue.accessories),
        {path: read_file_state(path) for path in paths},
    )
