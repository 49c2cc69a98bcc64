"""A web shop's accounts and events."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .dice import Dice, join, only
from .names import GivenNames
from .people import MAIL_HOSTS

KIOSKS = 4


def visits(persons: int, seed: int) -> tuple[pa.Table, pa.Table]:
    """Users and events, each with its true `person`. An event's `device` is `own`, `family` or `kiosk`.

    Half of all people have an account, a fifth only ever type an email, and the rest stay anonymous. Some families
    share a device or a mailbox, a few phones are borrowed, and some sessions on a shared device change hands. Some
    people have a second mailbox, and some type junk.
    """
    dice = Dice(seed)
    random = dice.random
    home, position = dice.groups(persons, [1, 2, 3, 4], [0.35, 0.35, 0.15, 0.15])
    head, everyone = np.arange(persons) - position, np.arange(persons)
    standing = random.choice(["user", "guest", "anonymous"], persons, p=[0.5, 0.2, 0.3])

    given_names = GivenNames(dice)
    first, last = given_names.names.take(given_names.draw_for_homes(home)), dice.words(persons).take(home)
    email, second_email = (
        pc.utf8_lower(join(first, separator, last, everyone, "@", dice.pick(MAIL_HOSTS, persons)))
        for separator in (".", "_")
    )
    is_user = standing == "user"
    email = pc.if_else(is_user & is_user[head] & dice.chance(0.1, persons), email.take(head), email)
    # Pairs of ids differ only in letter case.
    user_id = join(pc.if_else(everyone % 2 == 0, "uK", "Uk"), 1000 + everyone // 2)
    users = pa.table({"user_id": user_id, "name": join(first, " ", last), "email": email, "person": everyone})

    visitor = np.repeat(everyone, random.integers(1, 9, persons))
    count = len(visitor)
    shares_device = ((np.bincount(home) > 1) & dice.chance(0.3, home[-1] + 1))[home]
    device = np.where(shares_device[visitor] & dice.chance(0.4, count), "family", "own")
    device = np.where(dice.chance(0.03, count), "kiosk", device)
    on_computer = dice.chance(0.25, count)
    holder = np.where(~on_computer & dice.chance(0.01, count), head[visitor], visitor)
    device_type = np.select(
        [device == "own", device == "family"],
        [np.where(on_computer, "computer", "phone"), np.where(home[visitor] % 3, "tablet", "computer")],
        "computer",
    )
    number = np.select(
        [device == "own", device == "family"],
        [2 * holder + on_computer, home[visitor]],
        random.integers(KIOSKS, size=count),
    )
    cookie = np.unique(np.char.add(device, number.astype(str)), return_inverse=True)[1]
    order = np.lexsort((random.random(count), cookie))
    continues = (np.diff(cookie[order], prepend=-1) == 0) & (device[order] != "own") & dice.chance(0.1, count)
    session = np.cumsum(~continues)[np.argsort(order)]

    signs_in = is_user[visitor] & dice.chance(0.5, count)
    types_email = (standing[visitor] != "anonymous") & dice.chance(np.where(is_user[visitor], 0.2, 0.4), count)
    typed = dice.shout(dice.swap_in(email.take(visitor), 0.05, second_email.take(visitor)), 0.1)
    typed = dice.swap_in(only(types_email, typed), 0.02, dice.pick(["test@test.com", "none", " "], count))

    # A visit starts anonymous, and whatever names the visitor comes with its last event.
    lengths = random.integers(2, 7, count)
    visit = np.repeat(np.arange(count), lengths)
    is_last = np.diff(visit, append=count) > 0
    events = {
        "event_id": np.arange(len(visit)),
        "cookie": join("c", cookie[visit]),
        "session_id": session[visit],
        "device_type": device_type[visit],
        "user_id": only(is_last & signs_in[visit], user_id.take(visitor[visit])),
        "email": only(is_last, typed.take(visit)),
        "person": visitor[visit],
        "device": device[visit],
    }
    return users.filter(is_user), pa.table(events)
