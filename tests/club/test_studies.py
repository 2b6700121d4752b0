from rftg_tui.club.members.studies import StudyShelf


async def test_each_person_has_a_shelf_of_their_own_which_outlasts_a_restart(club):
    StudyShelf(club.db, 1).update(first=b"1", second=b"2")
    club.restart()
    own, other = StudyShelf(club.db, 1), StudyShelf(club.db, 2)
    assert (other.get("first"), len(other)) == (None, 0)
    del own["first"]
    assert dict(own) == {"second": b"2"}
