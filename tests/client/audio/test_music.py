import msgspec
import numpy as np
import pytest

from client.audio import notation
from client.audio.catalogue import MENU_MUSIC, music_names
from client.audio.score import Section, score
from client.audio.waves import RATE
from levels.stock import MUSIC
from tests.client.audio.desk import performed

HOP = 160  # frames
each_piece = pytest.mark.parametrize("name", sorted(music_names()))


def test_every_world_the_menu_and_showdown_have_a_piece_in_a_key_of_its_own():
    assert music_names() == MUSIC | {MENU_MUSIC}
    assert len({score(name).key for name in music_names()}) == 10


@each_piece
def test_a_loop_is_as_loud_as_the_rest_and_has_no_seam(name):
    sound = performed(name).samples / 32768
    assert 30 <= len(sound) / RATE <= 60
    assert np.abs(sound).max() < 0.6
    assert 0.07 < sound.std() < 0.09
    round_the_seam = np.roll(sound, 64, axis=0)[:128]
    bends = np.abs(np.diff(round_the_seam, 2, axis=0)).max(axis=1)
    assert bends[62:64].max() <= 2 * np.delete(bends, [62, 63]).max()
    assert round_the_seam[:64].any()  # the last notes ring into the first


@each_piece
def test_a_loop_repeats_at_its_written_tempo(name):
    samples, bpm, beats = performed(name)
    treble = np.diff(samples.mean(axis=1))
    loudness = treble[: len(treble) // HOP * HOP].reshape(-1, HOP).std(axis=1)
    onsets = np.maximum(0, np.diff(loudness))
    likeness = np.fft.irfft(np.abs(np.fft.rfft(onsets - onsets.mean())) ** 2)
    bar = beats * 60 / bpm * RATE / HOP
    near = np.arange(round(0.9 * bar), round(1.1 * bar))
    assert near[likeness[near].argmax()] == pytest.approx(bar, rel=0.005)


@each_piece
def test_a_tune_has_two_parts_and_lands_on_its_chords(name):
    piece = score(name)
    assert {"A", "B"} <= set(piece.form)
    agrees = []
    for section in piece.sections.values():
        for chords, bar in zip(*map(notation.bars, (section.chords, section.tune)), strict=True):
            if bar[0] not in ".-":
                chord = {pitch % 12 for pitch in notation.of_chord("c", chords[0], 0)}
                agrees.append(notation.pitches(bar[0])[0] % 12 in chord)
    assert np.mean(agrees) > 0.85


@pytest.mark.parametrize(
    ("chords", "tune", "complaint"),
    [
        ("C", "C4 - E4", "has 3 steps, not 6"),
        ("C | G", "C4 - - - - -", "differ in length"),
        ("C", "H4 - - - - -", "'H4' does not start with a note"),
        ("C", "C - - - - -", "has no octave"),
        ("Cx", "C4 - - - - -", "'Cx' is no known chord"),
    ],
)
def test_a_slip_in_a_score_is_named(chords, tune, complaint):
    piece = msgspec.structs.replace(score("w1"), form=["A"], sections={"A": Section(chords, tune)})
    with pytest.raises(notation.ScoreError, match=complaint):
        [note for part in piece.parts for note in piece.notes(part)]
