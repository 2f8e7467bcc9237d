from symbound import proofs
from symbound.errata import confirmed


def test_every_erratum_is_confirmed_and_points_to_its_correction():
    ids = {theorem.id for theorem in proofs.theorems()}
    for erratum, result in confirmed():
        assert result.verdict in ("refuted", "undefined"), erratum.where
        assert erratum.result in ids
