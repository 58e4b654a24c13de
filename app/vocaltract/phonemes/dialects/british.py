"""Southern British English in the models' symbols: ɜː is ə, ɒ and ɑː are ɑ, and ɪə is ɪ ə."""

from vocaltract.phonemes.alphabets.english_ipa import SILENT_LINKING_R
from vocaltract.phonemes.dialects.accent import NO_VOWEL_NEXT, VOWEL_NEXT, Accent, Change

_BATH = (
    r"^(?:bath|path(?!o|et)|lath$|ask|bask|cask|flask|mask|task|rascal|cast(?!an)|(?:b?l|f|m|p|v|gh)ast(?!ic|a$|el)"
    r"|nast|plaster|pass(?!eng|age|iv|ion)|(?:br|gl|gr)ass|class(?!i[cf])|gasp|grasp|clasp|rasp|raft|daft|shaft"
    r"|staff|graph(?!i)|giraffe|aunt|can't|shan't|chant|grant|slant|(?:d|gl|l|pr|tr|fr|ch)anc[ei]|answer"
    r"|branch|ranch|sample|example|banana|p[ay]jama|sultana|rather|moustache|mustache)"
    r"|after|craft|draft|draught|laugh|hal[fv]|cal[fv]|plant|(?:broad|fore|over|out)cast|master|disast|contrast"
    r"|advan[ct]|enhanc|enchant|(?:com|de|re|repri)mand|slander|avalanch|graphs?$|(?:foot|bird)[bp]ath|glass"
)
_SHORT_O_BEFORE_R = "orr|orange|forest|foreign|moral|coral|origin|florist|toric|ority|warr[ae]|quarr"

# fmt: off
_CHANGES = (
    # An r is said only before a vowel.
    Change("ɚ ə|ɹ ə|ɹ i", "ə", before="(?:z )?$", words="(?:[^aeiou][bt]|[iea][bt])res?$"),
    Change("ʊ ɹ|aʊ ɚ|aʊ ɹ", "ə", words="(?:col|fav|flav|hon|hum|[ar]b|ghb|rum|vig|vap|arm|od|savi?)our"),
    Change("ɝ ɹ|ɚ ɹ", "ə ɹ", before=VOWEL_NEXT),
    Change("ɝ", "ʌ ɹ", before=VOWEL_NEXT, letters="urr|orr?|our", words="^(?!fur|purr|blur|occur|slur|spur)"),
    Change("ɝ|ɚ", "ə ɹ", before=VOWEL_NEXT),
    Change("ɝ ɹ|ɚ ɹ|ɝ|ɚ", "ə"),
    Change("i ɹ|ɪ ɹ", "ɪ ə", before=NO_VOWEL_NEXT),
    Change("ɛ ɹ|eɪ ɹ|æ ɹ", "ɛ ə|ɛ", before=NO_VOWEL_NEXT),
    Change("ʊ ɹ|u ɹ", "ɔ|ʊ ə", before=NO_VOWEL_NEXT, words="poor|moor|sure|your"),
    Change("ʊ ɹ|u ɹ", "j ʊ ə|j ɔ", before=NO_VOWEL_NEXT, after="[tdn]", letters="u"),
    Change("ʊ ɹ|u ɹ", "ʊ ə|ɔ", before=NO_VOWEL_NEXT),
    Change("ɔ ɹ|oʊ ɹ", "ɔ", before=NO_VOWEL_NEXT),
    Change("ɑ ɹ", "ɑ", before=NO_VOWEL_NEXT),
    Change("ə ɹ|ʌ ɹ", "ə", before=NO_VOWEL_NEXT),
    Change("ɹ", "ə", before=NO_VOWEL_NEXT, after="aɪ|aʊ|ɔɪ"),
    Change("ɛ ə", "ɛ ə|ɛ"),
    # Vowels before an r that is said: library, marry, fairy, hero, during, orange.
    Change("ɛ|ɔ", "ə|", before="ɹ i (?:z )?$", words=r"[aeiou].*[^aeiou](?:[ae]r|(?<!s)tor)(?:y|ies)$|.berr"),
    Change("ɛ", "æ", before="ɹ ", letters="a", words="arr|ar[ao]|chari|pari|arit|baron"),
    Change("ɛ", "ɛ ə", before="ɹ ", letters="a|ai|ea|ae"),
    Change("i|ɪ", "ɪ ə|ɪ", before="ɹ ", letters="e|ea|ee|ie|ei"),
    Change("ʊ|u", "j ʊ ə|j ɔ", before="ɹ ", after="[tdn]", letters="u|eu"),
    Change("ʊ|u", "ʊ ə|ɔ", before="ɹ "),
    Change("ɔ", "ɑ", before="ɹ ", words=_SHORT_O_BEFORE_R),
    # Bath, dog, want and caught.
    Change("æ", "ɑ", before="(?:[fθsvð]|n [stdə]|n tʃ|m [pə]|ʃ) ", words=_BATH),
    Change("ɔ", "ɑ", before="(?!ɹ)", letters="o|ou"),
    Change("ɔ", "ɑ", before="(?!ɹ|l )", after="w", letters="a", words="^(?!.*water)"),
    Change("ɑ", "ɔ", letters="aw|au|augh|ough"),
    Change("ɑ", "ɔ", letters="a|al", words="al[lk](?!e|o)|water"),
    # New, tune and duke. Many speakers say the last two with ch and j.
    Change("t u", "t j u|tʃ u", letters="t", words=r"^(?!..$|tutu).*t(?:u|ew|eu)"),
    Change("d u", "d j u|dʒ u", letters="d", words=r"^(?!..$|dude|dudu).*d(?:u|ew|eu)"),
    Change("u", "j u", after="[nθ]", letters="u|ue|ui|ew|eu", words="^(?!..$|nunu)"),
    Change("u", "u|j u", after="[sz]", words="[sz]um|suit|sue|sew"),
    # Weak syllables: missile, apple, button, rabbit, boxes, village.
    Change("ə l", "aɪ l", before="(?:z )?$", words="iles?$"),
    Change("ə", "ə|", before="[ln] (?:[dztsθ] )*$", after="[ptkbdɡfvθðszʃʒ]|tʃ|dʒ"),
    Change("ə", "ɪ", before="(?!l )", letters="i|ui"),
    Change("ə", "ɪ", before="(?:[zdt]|[ts] [st]|dʒ.*) $", letters="[ea]", words="(?:e[sdt]|est|age)s?$"),
)
_WORDS = {
    "tomato": "t ə m ɑ t oʊ", "zebra": "z ɛ b ɹ ə", "vase": "v ɑ z", "z": "z ɛ d", "herb": "h ə b",
    "garage": "ɡ æ ɹ ɑ ʒ|ɡ æ ɹ ɪ dʒ|ɡ æ ɹ ɑ dʒ", "yogurt": "j ɑ ɡ ə t", "yoghurt": "j ɑ ɡ ə t",
    "squirrel": "s k w ɪ ɹ ə l", "syrup": "s ɪ ɹ ə p", "vitamin": "v ɪ t ə m ɪ n", "leisure": "l ɛ ʒ ə",
    "schedule": "ʃ ɛ d j u l|ʃ ɛ dʒ u l", "lever": "l i v ə", "clerk": "k l ɑ k", "derby": "d ɑ b i",
    "pasta": "p æ s t ə", "taco": "t æ k oʊ", "ballet": "b æ l eɪ", "cafe": "k æ f eɪ", "basil": "b æ z ə l",
    "privacy": "p ɹ ɪ v ə s i", "route": "ɹ u t", "shone": "ʃ ɑ n", "scone": "s k ɑ n", "buoy": "b ɔɪ",
    "lieutenant": "l ɛ f t ɛ n ə n t", "apricot": "eɪ p ɹ ɪ k ɑ t", "walrus": "w ɔ l ɹ ə s",
    "oregano": "ɑ ɹ ɪ ɡ ɑ n oʊ", "dynasty": "d ɪ n ə s t i", "process": "p ɹ oʊ s ɛ s",
    "progress": "p ɹ oʊ ɡ ɹ ɛ s", "figure": "f ɪ ɡ ə", "medicine": "m ɛ d s ə n|m ɛ d ɪ s ə n",
    "aluminium": "æ l j ə m ɪ n i ə m", "advertisement": "ə d v ə t ɪ s m ə n t", "adult": "æ d ʌ l t",
    "laboratory": "l ə b ɑ ɹ ə t ɹ i", "sloth": "s l oʊ θ", "puma": "p j u m ə", "python": "p aɪ θ ə n",
    "jaguar": "dʒ æ ɡ j u ə", "penguin": "p ɛ ŋ ɡ w ɪ n", "chocolate": "tʃ ɑ k l ə t", "been": "b i n",
    "sausage": "s ɑ s ɪ dʒ", "because": "b ɪ k ɑ z", "cauliflower": "k ɑ l i f l aʊ ə", "either": "aɪ ð ə",
    "neither": "n aɪ ð ə", "what": "w ɑ t", "of": "ɑ v|ə v", "from": "f ɹ ɑ m|f ɹ ə m", "ate": "eɪ t|ɛ t",
    "tuesday": "t j u z d eɪ|tʃ u z d eɪ", "february": "f ɛ b ɹ u ə ɹ i|f ɛ b j u ɹ i", "lasso": "l ə s u",
    "with": "w ɪ ð", "booth": "b u ð", "hover": "h ɑ v ə", "anti": "æ n t i", "year": "j ɪ ə|j ə",
    "our": "aʊ ə|ɑ ə|ɑ", "yeah": "j ɛ ə|j ɛ", "poem": "p oʊ ɪ m", "borough": "b ʌ ɹ ə", "thorough": "θ ʌ ɹ ə",
    "wrath": "ɹ ɑ θ", "wallet": "w ɑ l ɪ t", "offence": "ə f ɛ n s", "theory": "θ ɪ ə ɹ i",
}
# fmt: on

BRITISH = Accent(_CHANGES, _WORDS, {"e": "ɛ", "a": "æ"}, [(SILENT_LINKING_R, ""), ("ɜː?", "ə")])
