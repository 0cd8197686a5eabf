"""Weapon rows that the tests of several exports share."""

from support.factories import make_weapon_row

MUSKET = make_weapon_row(Name="Musket", Type="MZL", ACT="SS", CAP="1", Feed="", Fires_as="rifle")
