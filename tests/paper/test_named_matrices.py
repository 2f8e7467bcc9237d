"""Steps about a matrix that the text has written out and named."""

import pytest

A = r"Let $A = \begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}$ and $B = A A^T$. Then "

TWINS = [
    (r"A^T A = \begin{pmatrix} 10 & 14 \\ 14 & # \end{pmatrix}", "20", "21"),
    (r"\det(A - \lambda I) = \lambda^2 - 5 \lambda # 2", "-", "+"),
    (r"\det(A) = #2", "-", ""),
    (r"\mathrm{tr}(B) = #", "30", "29"),
    (r"v^T A v = v_1^2 + # v_1 v_2 + 4 v_2^2", "5", "4"),
    (r"A^{-1} = \frac12 \begin{pmatrix} -4 & 2 \\ 3 & #1 \end{pmatrix}", "-", ""),
    (r"A x = \begin{pmatrix} x_1 + 2 x_2 \\ 3 x_1 + # x_2 \end{pmatrix}", "4", "2"),
]


@pytest.mark.parametrize(("formula", "right", "wrong"), TWINS)
def test_the_entries_are_worked_out(check, formula, right, wrong):
    sound, broken = (check(rf"{A}\[ {formula.replace('#', own)} \]")[-1] for own in (right, wrong))
    assert (sound.status, broken.status) == ("proved-if", "suspicious")
    assert any(condition.startswith(r"A = \begin{pmatrix}") for condition in sound.conditions)


def test_the_repair_is_of_what_the_author_wrote(check):
    assert check(rf"{A}\[ \det(A) = 2 \]")[-1].change == "a sign: 1*4 - 2*3 = -2"


@pytest.mark.parametrize(
    "formula",
    [
        r"\det(A) = 1",
        r"\det(A - \lambda I) = 0",
        r"A^{-1} = \begin{pmatrix} -2 & 1 \\ 1.5 & -0.499 \end{pmatrix}",
        r"A = \begin{pmatrix} 1 & 2 \\ 3 & 5 \end{pmatrix}",
    ],
)
def test_a_condition_a_rounding_or_a_new_value_is_not_flagged(check, formula):
    assert check(rf"{A}\[ {formula} \]")[-1].status in ("needs-context", "definition")


def test_a_value_ends_with_its_section(check):
    assert check(rf"\section{{One}} {A} \section{{Two}} \[ \det(A) = -2 \]")[-1].status == "needs-context"


@pytest.mark.parametrize(
    "text",
    [
        r"Another example: \[ A = \begin{pmatrix} 2 & 0 \\ 0 & 3 \end{pmatrix}, \quad \det A = 6 \]",
        r"\[ \det A = 6, \quad \text{where } A = \begin{pmatrix} 2 & 0 \\ 0 & 3 \end{pmatrix} \]",
        r"swapping the rows of $A$ gives \[ \det(A) = 2 \]",
        r"entry by entry \[ A^2 = \begin{pmatrix} 1 & 4 \\ 9 & 16 \end{pmatrix} \]",
        r"one step of elimination gives \[ A^1 = \begin{pmatrix} 1 & 2 \\ 3 & -2 \end{pmatrix} \]",
    ],
)
def test_another_matrix_or_another_operation_is_not_flagged(check, text):
    assert check(A + text)[-1].status == "needs-context"


def test_a_proof_says_that_it_takes_named_entries_for_numbers(check):
    step = check(r"Let $M = \begin{pmatrix} a & b \\ c & d \end{pmatrix}$. Then \[ \det M = ad - bc \]")[-1]
    assert "the entries in a, b, c, d are real numbers" in step.conditions


def test_powers_of_powers_are_not_worked_out(read):
    text = r"Let $A = \begin{pmatrix} a & b \\ c & d \end{pmatrix}$, $B = A^4$ and $C = B^4$. Then "
    assert read(text + r"\[ \mathrm{tr}(C^4) = 4 a \]")[0][-1].read_as == "trace(C^4) = 4*a"
