"""What tsqa knows of each language, and which one a text is in."""

import functools
import re
from collections import Counter

from ts_ss_qa.errors import TsqaError

ENGLISH = "en"
UNDETERMINED = "und"

STEMMERS = {
    "ar": "arabic", "ca": "catalan", "cs": "czech", "da": "danish", "de": "german", "el": "greek", "en": "english",
    "es": "spanish", "et": "estonian", "eu": "basque", "fa": "persian", "fi": "finnish", "fr": "french",
    "ga": "irish", "hi": "hindi", "hu": "hungarian", "hy": "armenian", "id": "indonesian", "it": "italian",
    "lt": "lithuanian", "ne": "nepali", "nl": "dutch", "no": "norwegian", "pl": "polish", "pt": "portuguese",
    "ro": "romanian", "ru": "russian", "sr": "serbian", "sv": "swedish", "ta": "tamil", "tr": "turkish",
}  # fmt: skip
UNSTEMMED = {
    "bg": "bulgarian", "bn": "bengali", "he": "hebrew", "ja": "japanese", "ko": "korean", "sk": "slovak",
    "th": "thai", "uk": "ukrainian", "vi": "vietnamese", "zh": "chinese",
}  # fmt: skip

# Function words and question words. They say little about a subject, and much about the language.
_STOP_WORDS = {
    "en": """a about also am an and any are as at be been being but by can could d did do does doing done for from had
        has have having he her hers him his how i if in into is it its ll m many may me might much must my of on onto
        or our re s shall she should so some such t than that the their them then there these they this those to upon
        us ve very was we were what when where which who whom whose why will with would you your""",
    "de": """aber als am an auch auf aus bei bis das dass dem den der des die diese dieser durch ein eine einem einen
        einer eines er es für gab gibt haben hat hatte ich ihr ihre im in ist kann man mit nach oder sein seine sich
        sie sind um und viel viele vom von wann war waren warum was welche welchem welchen welcher welches wem wen wer
        werden wie wir wird wo wurde wurden zu zum zur""",
    "fr": """a à au aux avec c ce ces cette combien comment d dans de des du elle en est et été il ils j je l la le les
        leur mon nous on ont ou où par peut pour pourquoi qu quand que quel quelle quelles quels qui quoi s sa se ses
        son sont sur un une vous y""",
    "es": """a al como cómo con cuál cuáles cuando cuándo cuánto cuántos de del donde dónde el en era es está este esta
        fue ha la las lo los mi o para por puede que qué quién se ser son su sus un una y""",
    "it": """a al alla che chi ci come con cosa da dal dei del della delle di dove e è gli ha i il in l la le lo nel
        nella o per perché può qual quale quali quando quanti quanto questo si sono su un una""",
    "pt": """a à ao aos as com como da das de do dos e é em está este foi na nas no nos o onde os ou para pela pelo
        pode por qual quais quando quanto quantos que quem são se ser seu sua um uma""",
    "nl": """aan als bij dat de deze die dit door een en er heeft het hij hoe hoeveel ik in is je kan met naar of om op
        te u uit van voor waar waarom wanneer was wat welke werd wie worden wordt zijn""",
    "sv": "att av de den det du en ett för han har hur i jag kan med när och om på som till vad var vem vilken är",
    "da": "af at de den der det du en er et for har hvad hvem hvor hvordan hvornår i jeg kan med og på som til var",
    "no": "av de den det du en er et for har hva hvem hvor hvordan i jeg kan med når og på som til var å",
    "fi": "että hän ja joka jos kanssa kuinka kuka kun mikä milloin missä mitä miten myös oli on ovat se tai tämä voi",
    "pl": "a co czy dla do gdzie i ile jak jaki jest kiedy kto który lub na o od oraz po przez się są to w z za że",
    "cs": "a co do jak jako je jsou k kde kdo kdy kolik který na nebo o od po pro s se to v ve z za že",
    "ro": "a al care când ce cine cu cum de din este în la o pe pentru sau să se sunt și un unde",
    "hu": "a az egy és hogy hogyan hol is ki meg melyik mennyi mi mikor vagy van volt",
    "tr": "bir bu da de hangi için ile kaç kim mi mı nasıl ne nedir nerede olan olarak ve veya",
    "id": "adalah akan apa bagaimana berapa dalam dan dari dengan di ini itu kapan ke mana pada siapa untuk yang",
    "ru": """а был была были было в во где для до его за и из или к как какая какие какой когда кто ли можно на о он
        она от по почему при с сколько у что это я""",
    "uk": "в від де для до є з за і із коли на скільки та у хто це чи що як який",
    "el": "από για είναι η θα και με να ο οι που πού πότε πώς σε στη στην στο τα την της τι το του των",
    "ar": "أن أو أين إلى التي الذي على عن في كان كم كيف ما ماذا متى مع من هذا هذه هل هو هي و",
    "hi": "एक और कब कहाँ का कि कितने किस की के कैसे को कौन क्या था ने पर में यह से है हैं",
    "zh": "的 了 是 在 和 与 什 么 麼 哪 谁 誰 吗 嗎 呢 怎 这 這 那 些 个 個 被 把",
    "ja": "の は が を に で と も か す ま た て る い し 何 ど",
}

SAMPLE_WINDOWS = 4
SAMPLE_WINDOW = 1000
# English wins a near tie, since the reader is at its best there and a few foreign names prove nothing.
ENGLISH_ADVANTAGE = 1.5
FEWEST_STOP_WORDS = 2
LEAST_STOP_SHARE = 0.08
MOST_FOREIGN_LETTERS = 0.05


@functools.cache
def stop_words(language: str) -> frozenset[str]:
    return frozenset(_STOP_WORDS.get(language, "").split())


def language_code(name: str) -> str:
    """Accepts de, DE, de-AT, de_AT.UTF-8 or German."""
    known = STEMMERS | UNSTEMMED
    wanted = re.split("[-_]", name.lower())[0]
    for code, english_name in known.items():
        if wanted in (code, english_name):
            return code
    raise TsqaError(f"unknown language {name!r}. Choose from {', '.join(sorted(known))}, or leave it to be detected.")


def detect(text: str) -> str:
    """The language whose stop words a sample of the text uses most."""
    step = max(len(text) // SAMPLE_WINDOWS, SAMPLE_WINDOW)
    sample = " ".join(text[at : at + SAMPLE_WINDOW] for at in range(0, len(text), step)).lower()
    tokens = sample.split()
    if not sample.isascii():
        tokens += [character for character in sample if character >= "\u3040"]
    counts = Counter(tokens)
    hits = {code: float(sum(counts[word] for word in stop_words(code) & counts.keys())) for code in _STOP_WORDS}
    hits[ENGLISH] *= ENGLISH_ADVANTAGE
    best = max(hits, key=hits.__getitem__)
    if hits[best] >= max(FEWEST_STOP_WORDS, LEAST_STOP_SHARE * len(tokens)):
        return best
    # Logs, tables and code have few stop words in any language.
    foreign = sum(character > "\x7f" and character.isalpha() for character in sample)
    if foreign <= MOST_FOREIGN_LETTERS * len(sample):
        return ENGLISH
    return best if best != ENGLISH and hits[best] >= FEWEST_STOP_WORDS else UNDETERMINED
