import ast
import json
from pathlib import Path

TOUR = Path(__file__).parents[2] / "examples" / "tour.ipynb"


def shown_by_cells():
    """Run the code cells in order, and give the value of each one's last line, as Jupyter would."""
    namespace = {"__name__": "__main__"}
    for cell in json.loads(TOUR.read_text("utf-8"))["cells"]:
        if cell["cell_type"] == "code":
            *body, last = ast.parse("".join(cell["source"])).body
            exec(compile(ast.Module(body, []), cell["id"], "exec"), namespace)
            yield eval(compile(ast.Expression(last.value), cell["id"], "eval"), namespace)


def test_the_tour_runs_and_renders_as_mathematics(capsys):
    proved, refuted, theorem, slope, _, size, tails, own, own_size, status = shown_by_cells()
    assert (proved.verdict, refuted.verdict, status) == ("proved", "refuted", "proved")
    assert (size.value, own_size.value) == (18445, 4736)
    assert tails[0] > 1 > tails[1] > tails[2]
    assert r"2m\varepsilon^2" in capsys.readouterr().out
    for shown in (proved, theorem, slope, size, own):
        assert shown._repr_latex_().startswith("$") and "\\" in shown._repr_latex_()
    assert "Suppose that $" in theorem._repr_markdown_()
