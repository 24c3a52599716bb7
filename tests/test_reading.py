"""What is read from drawn recordings, and from a real one in other shapes."""

import random
import shutil
import subprocess
from pathlib import Path

import cv2
import numpy as np
import pytest
from drawn import BUTTON, FPS, NAME, SECRET, Take, width_of, write

from pytest_autotestai.errors import UnreadableVideo
from pytest_autotestai.geometry import Box
from pytest_autotestai.reading.browser.window import (
    SHRUNK_SCALE,
    Window,
    _address_in,
    _without_icon,
    find_window,
)
from pytest_autotestai.reading.model import Keyframe, Typed, Word
from pytest_autotestai.reading.ocr.choosing import engine_for
from pytest_autotestai.reading.ocr.text import line_of
from pytest_autotestai.reading.pointer.tracking import changes_of, follow_pointer
from pytest_autotestai.reading.reader import _is_animation, _scale_by_print, scene_of, study_video
from pytest_autotestai.reading.scene import Scene
from pytest_autotestai.reading.typed.keystrokes import _ends_a_new_line, find_typing
from pytest_autotestai.reading.typed.strokes import Stroke
from pytest_autotestai.reading.typed.values import Value
from pytest_autotestai.reading.video.container import require_whole
from pytest_autotestai.reading.video.decode import grey_frames
from pytest_autotestai.reading.video.store import UNCHANGED, FrameStore
from pytest_autotestai.settings import Ocr

RECORDINGS = Path(__file__).parents[1] / "recordings"
CONTROLS = Path(__file__).parent / "controls"
needs_ffmpeg = pytest.mark.skipif(not shutil.which("ffmpeg"), reason="converting videos needs ffmpeg")


def told(actions):
    return [(action.verb, action.name, action.value) for action in actions if action.likely]


def read(video):
    return study_video(video, engine_for(Ocr()), lambda share: None).reading


def converted(source, target, *options):
    # On a busy machine an encoder's threads spin while they wait for each other.
    subprocess.run(["ffmpeg", "-v", "error", "-i", source, *options, "-threads", "1", target], check=True)
    return target


@pytest.mark.parametrize("dark", [False, True])
def test_a_form_is_read_step_by_step(dark):
    take = Take(dark=dark)
    take.wait(0.5)
    take.fill(NAME, "Robin 42")
    take.fill(SECRET, "hunter22")
    take.move(*BUTTON.centre)
    take.answer("Welcome back")
    actions = take.actions()
    assert told(actions) == [
        ("fill", "Name", "Robin 42"),
        ("fill", "Password", ""),
        ("click", "Continue", ""),
    ]
    assert [action.typed.masked for action in actions[:2]] == [False, True]


def test_a_correction_is_no_part_of_the_value_and_enter_needs_no_pointer():
    take = Take()
    take.fill(NAME, "Robn\bin Hoot\b\bod")
    take.answer("Saved the name")
    assert told(take.actions()) == [("fill", "Name", "Robin Hood"), ("press", "", "Enter")]


def test_typing_goes_on_after_a_long_pause():
    take = Take()
    take.fill(NAME, "Robin")
    take.wait(4)
    take.type(" Hood")
    take.wait(1)
    assert told(take.actions()) == [("fill", "Name", "Robin Hood")]


def test_a_list_that_opens_across_a_typed_row_is_no_key():
    def entries(picture):
        for row, text in enumerate(("Hut", "Inn", "Spa"), -1):
            write(picture, text, NAME.x + width_of("Robin") + 16, NAME.y + 21 + 34 * row)

    take = Take()
    take.fill(NAME, "Robin")
    take.wait(0.1)
    opened_at, take.overlay = len(take.frames) / FPS, entries
    take.wait(1)
    assert take.actions()[0].until < opened_at


def test_a_button_that_only_clears_the_field_is_no_part_of_the_next_fill():
    take = Take()
    take.fill(NAME, "Robin")
    take.move(*BUTTON.centre)
    take.answer("")
    take.fill(NAME, "Marian")
    take.wait(1)
    assert [action.verb for action in take.actions()] == ["fill", "click", "fill"]


def test_pasted_text_is_a_fill():
    take = Take()
    take.fill(NAME, "")
    take.texts[NAME] = "Pasted at once"
    take.wait(1.6)
    assert told(take.actions()) == [("fill", "Name", "Pasted at once")]


def test_a_hover_effect_and_a_tooltip_are_no_click():
    def tooltip(picture):
        cv2.rectangle(picture, (262, 270, 190, 26), 40, -1)
        write(picture, "Goes to the next page", 268, 288, 255)

    take = Take()
    take.move(*BUTTON.centre)
    take.wait(0.3)
    take.overlay = tooltip
    take.wait(0.6)
    take.overlay = None
    take.fill(NAME, "Robin")
    assert told(take.actions()) == [("fill", "Name", "Robin")]


def test_scrolling_is_no_click():
    take = Take()
    take.move(420, 300)
    take.move(520, 200)
    for take.scroll in range(20, 161, 20):
        take.wait(0.04)
    take.wait(1)
    assert take.actions() == []


def test_without_a_pointer_the_hovered_control_is_the_clicked_one():
    take = Take(shows_pointer=False)
    take.wait(0.5)
    take.move(*BUTTON.centre)
    take.answer("Nothing was entered in this form")
    (click,) = take.actions()
    assert (click.verb, click.name) == ("click", "Continue")
    assert "no pointer" in click.doubts[0]


@pytest.mark.parametrize("seed", range(4))
def test_the_pointer_is_followed_to_wherever_it_stops(seed):
    chance, take, stops = random.Random(seed), Take(dark=bool(seed % 2)), {}
    for _ in range(5):
        take.move(chance.randrange(20, 600), chance.randrange(20, 440))
        stops[(len(take.frames) - 1) / 25] = take.pointer
    film = FrameStore.of((number / 25, frame) for number, frame in enumerate(take.frames))
    track = follow_pointer(film, changes_of(film))
    for at, stop in stops.items():
        assert track[film.frame_at(at)].point == pytest.approx(stop, abs=4)


def test_a_pointer_stays_where_it_is_while_letters_come_under_it():
    take = Take()
    for place in ((100, 60), (420, 300), (NAME.x + 30, NAME.y + 3)):
        take.move(*place)
    rest = take.frames[-1]
    for letters in range(1, 8):  # they spoil all of it but its tip, and their caret looks like it
        frame = rest.copy()
        x, y = NAME.x + 30, NAME.y + 3
        frame[y + 6 : y + 24, x - 4 : x + 16] = 255 - rest[y + 6 : y + 24, x - 4 : x + 16]
        frame[y + 6 : y + 28, x + 18 + 4 * letters :][:, :14] = (
            rest[y - 1 : y + 21, x - 1 : x + 13] // 2 + 125
        )
        take.frames += [frame] * 3
    film = FrameStore.of((number / 25, frame) for number, frame in enumerate(take.frames))
    assert follow_pointer(film, changes_of(film))[-1].point == pytest.approx(take.pointer, abs=4)


@pytest.mark.parametrize("seed", range(5))
def test_a_film_gives_back_any_part_of_any_frame(seed):
    chance = np.random.default_rng(seed)
    height, width = chance.integers(40, 150, 2)
    frames = [chance.integers(0, 256, (height, width), np.uint8)]
    for _ in range(12):
        frames.append(frames[-1].copy())
        frames[-1][chance.integers(height) :, : chance.integers(width)] = chance.integers(256)
    film = FrameStore.of((number / 10, frame) for number, frame in enumerate(frames))
    for number, frame in enumerate(frames):
        box = Box(*chance.integers(0, 39, 2).tolist(), *chance.integers(1, 170, 2).tolist())
        assert cv2.absdiff(film.crop(film.frame_at(number / 10), box), frame[box.slices]).max() <= UNCHANGED


def test_a_real_recording_gives_its_address_page_and_steps():
    reading = read(RECORDINGS / "checkout.mp4")
    assert (reading.start_path, reading.end_path) == ("/products/stoneware-teapot", "/thank-you")
    assert reading.viewport == (1280, 713)
    assert told(reading.actions) == [
        ("click", "Add to cart", ""),
        ("click", "Go to checkout", ""),
        ("fill", "Full name", "Sam Sample"),
        ("fill", "Street", "12 Example Road"),
        ("fill", "City", "Galway"),
        ("select", "Choose one", "Ireland"),
        ("check", "Wrap it as a gift", ""),
        ("click", "Place order", ""),
    ]


def test_a_resized_window_is_noticed_and_is_no_action():
    reading = read(CONTROLS / "resized-window.mp4")
    assert [action.verb for action in reading.actions if action.likely] == ["fill", "click"]
    assert reading.resized_at == pytest.approx(4.2, abs=0.3)
    assert (reading.page.w, reading.resized_page.w) == (1212, 812)


@needs_ffmpeg
@pytest.mark.parametrize(
    ("name", "options", "scale"),
    [
        # A negative speed is a fixed one. Otherwise VP8's quality would follow the machine's load.
        (
            "streamed.webm",
            ["-c:v", "libvpx", "-deadline", "realtime", "-cpu-used", "-16", "-b:v", "2M", "-live", "1"],
            1,
        ),
        ("slow.gif", ["-vf", "fps=10,format=gray"], 1),
        ("large.mkv", ["-vf", "fps=15,scale=iw*1.5:ih*1.5", "-preset", "ultrafast"], 1.5),
        ("hevc.MP4", ["-r", "15", "-c:v", "libx265", "-preset", "ultrafast", "-crf", "20"], 1),
        (
            "vp9.webm",
            ["-r", "15", "-c:v", "libvpx-vp9", "-deadline", "realtime", "-cpu-used", "8", "-crf", "25"],
            1,
        ),
        ("av1.mkv", ["-r", "15", "-c:v", "libsvtav1", "-preset", "12", "-crf", "25"], 1),
        (
            "Запись [60 fps] at 9.41.07\N{NARROW NO-BREAK SPACE}AM.mov",
            ["-vf", "fps=60", "-preset", "ultrafast"],
            1,
        ),
        ("4k.mp4", ["-vf", "fps=15,scale=iw*3:ih*3", "-preset", "ultrafast"], 3),
        (
            "sound-first.mp4",
            ["-f", "lavfi", "-i", "sine=d=9", "-map", "1:a", "-map", "0:v", "-c:v", "copy"],
            1,
        ),
        ("dark.mov", ["-vf", "negate,mpdecimate", "-vsync", "vfr", "-preset", "ultrafast"], 1),
    ],
)
def test_other_formats_and_looks_give_the_same_steps(tmp_path, name, options, scale):
    reading = read(converted(CONTROLS / "late-handlers.mp4", tmp_path / name, *options))
    fill, click = (action for action in reading.actions if action.likely)
    assert (fill.verb, fill.name, fill.value) == ("fill", "Your name", "Sam Sample")
    assert (click.verb, click.point) == ("click", pytest.approx((429 * scale, 377 * scale), abs=4 * scale))
    assert (reading.start_path, reading.scale) == ("/late-handlers", scale)


@needs_ffmpeg
def test_five_frames_a_second_give_the_same_steps(tmp_path):
    reading = read(converted(RECORDINGS / "sign-in.mp4", tmp_path / "five.mp4", "-vf", "fps=5"))
    assert told(reading.actions) == [
        ("click", "Sign in", ""),
        ("fill", "Email", "demo@example.com"),
        ("fill", "Password", ""),
        ("click", "Continue", ""),
    ]


@needs_ffmpeg
@pytest.mark.parametrize(
    ("name", "options"),
    [("a.mp4", []), ("a.mp4", ["-movflags", "faststart"]), ("a.mkv", []), ("a.webm", []), ("a.gif", [])],
)
def test_a_file_that_is_cut_short_anywhere_is_refused(tmp_path, name, options):
    video = converted(CONTROLS / "german.mp4", tmp_path / name, "-t", "2", "-vf", "scale=160:100", *options)
    whole = video.read_bytes()
    require_whole(video)
    for length in random.Random(0).sample(range(64, len(whole)), 20):
        video.write_bytes(whole[:length].rstrip(b";\0\r\n"))  # a GIF that happens to end so looks whole
        with pytest.raises(UnreadableVideo, match="truncated"):
            require_whole(video)


@needs_ffmpeg
@pytest.mark.parametrize(
    ("source", "message"),
    [("color=s=64x64:r=1/10:d=2000", "longer than 30 minutes"), ("color=s=8200x4400:r=1:d=1", "beyond 8K")],
)
def test_a_video_past_the_limits_is_refused(tmp_path, source, message):
    video = tmp_path / "a.mp4"
    subprocess.run(
        ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", source, "-preset", "ultrafast", video], check=True
    )
    with pytest.raises(UnreadableVideo, match=message):
        read(video)


def test_the_end_of_a_returning_placeholder_is_no_key():
    take = Take()
    take.fill(NAME, "Robin Hood")
    emptied_at = len(take.frames) / FPS
    take.texts[NAME], take.overlay = (
        "",
        lambda picture: write(picture, "What is your name?", 208, NAME.y + 21, 120),
    )
    take.wait(1)
    scene = scene_of(
        engine_for(Ocr()), FrameStore.of((number / FPS, frame) for number, frame in enumerate(take.frames))
    )
    key = find_typing(scene)[0].last
    lookalike = Stroke(scene.store.frame_at(emptied_at + 0.01), emptied_at, key.box.moved(key.box.w, 0))
    assert (_ends_a_new_line(scene, key), _ends_a_new_line(scene, lookalike)) == (False, True)


@pytest.mark.parametrize("read_as", ["localhost:8000/shop", "Clocalhost:8000/shop"])
def test_an_address_begins_after_the_buttons_that_its_word_takes_in(read_as):
    toolbar = np.full((40, 400), 245, np.uint8)
    for x in (20, 50, 80):
        cv2.circle(toolbar, (x, 20), 6, 40)
    write(toolbar, "localhost:8000/shop", 100, 25)
    word = Word(read_as, Box.between(12, 12, 100 + width_of("localhost:8000/shop"), 28))
    assert _without_icon(toolbar, word).x == pytest.approx(100, abs=3)


@pytest.mark.parametrize(
    ("confidence", "keystrokes", "animated"), [(0.2, 7, True), (0.9, 7, False), (0.2, 1, False)]
)
def test_many_strokes_that_leave_one_illegible_mark_are_an_animation(confidence, keystrokes, animated):
    typed = Typed(Keyframe(0, 0), (BUTTON,), keystrokes, confidence=confidence)
    assert _is_animation(Value("x", typed, BUTTON)) == animated


def test_a_label_that_compression_redraws_is_not_typed():
    """late-handlers.mp4, as VP8 encodes it in real time on a busy machine."""
    reading = read(CONTROLS / "late-handlers-noisy.webm")
    assert told(reading.actions) == [("fill", "Your name", "Sam Sample"), ("click", "Join", "")]


@pytest.mark.parametrize(
    ("text", "is_address"),
    [("Not secure example.org/shop", True), ("Connected as the administrator on example.org/shop", False)],
)
def test_an_address_at_the_end_of_a_sentence_is_the_pages_own(text, is_address):
    line = line_of((Word(word, BUTTON) for word in text.split()), 1)
    assert (_address_in(line) is not None) == is_address


@needs_ffmpeg
def test_tiny_print_tells_of_shrinking_where_no_pointer_does(tmp_path):
    video = converted(RECORDINGS / "sign-in.mp4", tmp_path / "small.mp4", "-vf", "scale=640:-2", "-t", "0.1")
    store = FrameStore.of(grey_frames(video, lambda share: None))
    scene = Scene(engine_for(Ocr()), store, [None] * len(store), Window(store.box, 1.0))
    assert 0.35 < _scale_by_print(scene) < SHRUNK_SCALE


@needs_ffmpeg
def test_a_shrunk_video_is_read_at_twice_its_size(tmp_path):
    video = converted(RECORDINGS / "sign-in.mp4", tmp_path / "small.gif", "-vf", "fps=10,scale=640:-1")
    reading = read(video)
    assert reading.size[0] == 1280
    assert [action.verb for action in reading.actions if action.likely] == ["click", "fill", "fill", "click"]


def test_a_files_name_in_the_pages_header_is_no_address():
    picture = np.full((480, 900), 250, np.uint8)
    picture[4:42] = 50
    write(picture, "pantry.db", 120, 28, 240)
    picture[60:62] = 150
    store = FrameStore.of([(0, picture)])
    assert find_window(engine_for(Ocr()), store, [None]) == Window(store.box, 1.0)


def test_a_click_is_timed_by_the_first_frames_of_what_slides_in():
    def drawer(left):
        def draw(picture):
            cv2.rectangle(picture, (left, 0, 640, 480), 225, -1)
            for row in range(12):
                write(picture, f"Line {row} of the drawer", left + 6, 30 + 36 * row)

        return draw

    def tint(picture):
        picture[BUTTON.slices] -= 12

    take = Take()
    take.move(*BUTTON.centre)
    take.wait(0.4)
    pressed_at = len(take.frames) / 25
    take.overlay = tint
    take.wait(0.2)
    take.overlay = drawer(380)
    take.wait(1)
    take.move(120, 400)
    (click,) = take.actions()
    assert click.before.at < pressed_at
