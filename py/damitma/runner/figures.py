"""matplotlib's Agg backend draws. Importing this module makes it send its pictures to the page."""

import io
import math
import time
from typing import Any
from weakref import WeakKeyDictionary

import damitma_page as page
import matplotlib
from matplotlib.backend_bases import FigureManagerBase, TimerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

MOST_PIXELS = 16e6

# The figures that are in the output and still open, each with its number there, or 0 if there was no room.
_shown: WeakKeyDictionary[Figure, int] = WeakKeyDictionary()
_timers: list[Timer] = []


def send(figure: Figure) -> None:
    """A figure that is already in the output is drawn again in its place."""
    if figure not in _shown:
        _shown[figure] = page.nextFigure()
    if not _shown[figure]:
        return
    dpi = min(100 * page.density, math.sqrt(MOST_PIXELS / math.prod(figure.get_size_inches())))
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=dpi, bbox_inches="tight", pil_kwargs={"compress_level": 3})
    data = png.getvalue()
    width, height = (round(int.from_bytes(data[at : at + 4]) * 100 / dpi) for at in (16, 20))  # PNG's header
    page.showFigure(_shown[figure], data, width, height, _description(figure))


def _description(figure: Figure) -> str:
    """The figure's own words, for a reader who cannot see it."""
    words = [figure.get_suptitle()]
    for axes in figure.axes:
        words += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
        if legend := axes.get_legend():
            words += [text.get_text() for text in legend.get_texts()]
    return ", ".join(dict.fromkeys(filter(None, words)))


class Timer(TimerBase):
    """What drives an animation. A running program lets no timer fire, so `_play` fires it."""

    def __init__(self, canvas: FigureCanvasAgg, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.figure, self.running = canvas.figure, False
        _timers.append(self)

    def _timer_start(self) -> None:
        self.running = True

    def _timer_stop(self) -> None:
        self.running = False


def _play(figure: Figure) -> None:
    """Plays the figure's animations once through, so that the program can go on."""
    timers = [timer for timer in _timers if timer.figure is figure]
    if timers:
        figure.canvas.draw()  # the first drawing starts an animation
    while running := [timer for timer in timers if timer.running]:
        began = time.monotonic()
        for timer in running:
            for step, *_ in timer.callbacks:
                if hasattr(animation := getattr(step, "__self__", None), "_repeat"):
                    animation._repeat = False  # type: ignore[union-attr]
            timer.running = not timer.single_shot
            timer._on_timer()  # type: ignore[attr-defined]
        send(figure)
        time.sleep(max(0, began + min(timer.interval for timer in running) / 1000 - time.monotonic()))


def _show(figure: Figure, close: bool) -> None:
    from matplotlib import pyplot  # this module loads before it

    if close:
        _play(figure)
    send(figure)
    if close:
        pyplot.close(figure)
        del _shown[figure]


def show_all(close: bool = True) -> None:
    """Shows the open figures. Once they are closed, the next plot starts a new one."""
    from matplotlib import pyplot

    current = pyplot.gcf() if pyplot.get_fignums() else None
    for number in pyplot.get_fignums():
        _show(pyplot.figure(number), close)
    if current and not close:
        pyplot.figure(current)


def reset() -> None:
    from matplotlib import pyplot

    pyplot.close("all")
    pyplot.ioff()
    _shown.clear()
    _timers.clear()
    matplotlib.rc_file_defaults()
    pyplot.switch_backend("agg")


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        _show(self.canvas.figure, close=not matplotlib.is_interactive())

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        """Where a window would make the program wait, its figures are finished. After `ion` they go on."""
        show_all(close=not matplotlib.is_interactive() if block is None else block)


for _name, _value in {
    "manager_class": FigureManager,
    "new_timer": lambda canvas, *arguments, **options: Timer(canvas, *arguments, **options),
    "flush_events": lambda canvas: send(canvas.figure),
    "start_event_loop": lambda _, timeout=0: time.sleep(max(0, timeout)),
}.items():
    setattr(FigureCanvasAgg, _name, _value)
