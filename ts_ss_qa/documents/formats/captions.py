"""SRT and WebVTT: the spoken words as running text, each with the time of its cue."""

import html
import io
import re
from collections.abc import Iterator

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from ts_ss_qa.documents.builder import Builder, Piece
from ts_ss_qa.documents.model import ABSENT, TIME
from ts_ss_qa.documents.wording import has_sentence
from ts_ss_qa.errors import TsqaError

_MARKUP = re.compile(r"</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}|(&#?\w{1,10};)")
_VOICE = re.compile(r"<v(?:\.[\w.]+)? ([^<>]+)>")
_TURN = "- "  # starts a line that someone else says
_PAUSE_MILLISECONDS = 2000  # longer than a breath
_LONGEST_UNSTOPPED = 200  # characters; speech without stops is cut at a cue, so that an answer is near its time
_CUES_A_SENTENCE = 10  # with more cues than this to each stop, the speech is taken to have none
_ROLLED_LINES = 3


def write(text: str, builder: Builder) -> None:
    text = text.replace("\0", " ")  # the parser would put U+FFFD in its place
    captions = _captions(text)
    stopped = sum(has_sentence(caption.raw_text) for caption in captions) * _CUES_A_SENTENCE >= len(captions)
    offsets, times = [0], [ABSENT]
    shown: list[str] = []
    speaker, last_end, length, finished = "", 0, 0, True
    for caption, lines in _located(captions, text):
        offsets.append(lines[0][1])
        times.append(caption.start_in_milliseconds)
        paused = caption.start_in_milliseconds - last_end > _PAUSE_MILLISECONDS
        words = [" ".join(_MARKUP.sub("", line).split()) for line, _ in lines]
        # Rolling captions show again the last lines of the cue before.
        rolled = 0 if paused else max((n for n in range(1, _ROLLED_LINES + 1) if words[:n] == shown[-n:]), default=0)
        breaks = (paused and finished) if stopped else (paused or length > _LONGEST_UNSTOPPED)
        for (line, offset), said in zip(lines[rolled:], words[rolled:], strict=True):
            voice = _VOICE.search(line)
            if voice and said and voice[1] != speaker:
                speaker, length = voice[1], 0
                builder.block([(f"{speaker}: ", offset)])
            elif breaks or line.startswith(_TURN):
                builder.start()
                length = 0
            _write_line(line, offset, builder)
            length, breaks, finished = length + len(said), False, not said.endswith(",") and not said[-1:].isalpha()
        shown, last_end = words, caption.end_in_milliseconds
    builder.place(TIME, offsets, times)


def _captions(text: str) -> list[webvtt.Caption]:
    if not (text := text.lstrip()):
        return []
    try:
        # A file converted to CRLF twice would otherwise read as double-spaced.
        lines = io.StringIO(text.replace("\r", ""))
        return webvtt.from_buffer(lines, format="vtt" if text.startswith("WEBVTT") else "srt").captions
    except (MalformedFileError, MalformedCaptionError, ValueError) as error:
        raise TsqaError("not valid SRT or WebVTT captions. To read it as plain text, rename it to .txt.") from error


def _located(captions: list[webvtt.Caption], text: str) -> Iterator[tuple[webvtt.Caption, list[Piece]]]:
    """The cues that hold words, with their lines. The parser gives no places, so each is looked up in turn."""
    cursor = 0
    for caption in captions:
        cursor = max(text.find("\n", max(text.find("-->", cursor), cursor)), cursor)
        lines = []
        for line in filter(None, map(str.strip, caption.lines)):
            found = text.find(line, cursor)
            lines.append((line, max(found, cursor)))
            cursor = cursor if found < 0 else found + len(line)
        if lines:
            yield caption, lines


def _write_line(line: str, offset: int, builder: Builder) -> None:
    done = len(_TURN) if line.startswith(_TURN) else 0
    for mark in _MARKUP.finditer(line):
        builder.add(line[done : mark.start()], offset + done)
        builder.add(html.unescape(mark[1] or ""), offset + mark.start())
        done = mark.end()
    builder.add(line[done:], offset + done)
    builder.separate()
