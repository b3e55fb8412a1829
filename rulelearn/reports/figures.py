"""The look of every plot, and plots as bytes. Nothing here touches pyplot or needs a display."""

from base64 import b64encode
from collections.abc import Callable
from functools import wraps
from io import BytesIO
from typing import Any, ParamSpec, TypeVar

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.rcsetup import cycler

P = ParamSpec("P")
T = TypeVar("T")

# The Okabe-Ito colours, which stay distinct for colour-blind readers.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
GREY = "#666666"
_STYLE: Any = {
    "axes.prop_cycle": cycler(linestyle=["-", "--", "-.", ":"]) * cycler(color=COLOURS),
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titleweight": "bold",
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "text.parse_math": False,  # a label with dollar signs is text, not a formula
}


def styled(draw: Callable[P, T]) -> Callable[P, T]:
    """Decorate a function that draws, so that it has our style and the user's settings are left alone."""

    @wraps(draw)
    def drawing(*args: P.args, **kwargs: P.kwargs) -> T:
        with rc_context(_STYLE):
            return draw(*args, **kwargs)

    return drawing


def new_figure(width: float = 7.5, height: float = 4.2) -> Figure:
    """An empty figure, sized in inches."""
    return Figure(figsize=(width, height), layout="constrained")


def can_draw(text: str) -> bool:
    """Whether the plots' font has all these characters. It lacks Chinese, for one."""
    font = get_font(findfont(FontProperties()))
    return all(font.get_char_index(ord(character)) for character in text)


@styled
def png(figure: Figure) -> bytes:
    buffer = BytesIO()
    figure.savefig(buffer, format="png", dpi=130, metadata={"Software": None})
    return buffer.getvalue()


def data_uri(image: bytes) -> str:
    """A PNG as the `src` of an image, for a page that needs no other file."""
    return f"data:image/png;base64,{b64encode(image).decode()}"
