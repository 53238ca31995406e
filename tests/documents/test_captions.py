import pytest

from ts_ss_qa.errors import TsqaError

SRT = (
    "1\r\n00:00:01,000 --> 00:00:03,000\r\n<i>Hello.</i> The budget\r\n\r\n"
    "2\r\n01:00:03,500 --> 01:00:05,000\r\n{\\an8}is 2 million. Bye.\r\n"
)


@pytest.mark.parametrize("name", ["talk.srt", "-"])
def test_a_sentence_runs_across_cues_and_has_the_time_of_its_first(parsed, name):
    document = parsed(SRT, name)
    assert document.texts == ["Hello. The budget is 2 million. Bye."]
    assert (document.place("The budget")["time"], document.place("Bye")["time"]) == (1000, 3_603_500)
    assert (document.source_of("2 million", SRT), document.place("2 million")["line"]) == ("2 million", 7)


def test_rolling_captions_are_said_once(blocks):
    source = (
        "WEBVTT\n\nNOTE unseen\n\n00:01.000 --> 00:03.000 align:start\n \nthe<00:01.500><c> budget</c>\n\n"
        "00:03.000 --> 00:03.010\nthe budget\n \n\nnext\n00:03.010 --> 00:05.000\nthe budget\nfor R&amp;D\n"
    )
    assert blocks(source, "talk.vtt") == ["the budget for R&D"]


def test_each_speaker_has_a_block(blocks):
    source = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ilse>It runs.</v>\n\n00:02.000 --> 00:03.000\n<v Otto>Good.</v>\n"
    assert blocks(source, "talk.vtt") == ["Ilse: It runs.", "Otto: Good."]


def test_speech_without_stops_is_cut_at_cues(parsed):
    cues = "".join(f"00:{n:02}.000 --> 00:{n + 1:02}.000\nand then came word number {n}\n\n" for n in range(50))
    assert max(map(len, parsed("WEBVTT\n\n" + cues, "talk.vtt").texts)) < 250


def test_text_without_cues_is_refused(blocks):
    with pytest.raises(TsqaError, match=r"talk\.srt: not valid SRT"):
        blocks("Just words.\nMore words.\nAnd more.", "talk.srt")
