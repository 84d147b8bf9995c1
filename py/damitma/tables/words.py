"""Words that give away what a column or a cell is, in English and Turkish."""

import re
import unicodedata

LONGEST_NAME = 200  # Characters. The rest of a paragraph would only cost time.
_DATE = re.compile(r"(\d{1,4}([-/.])\w{1,9}\2\d{2,4}|\d{4}-\d\d|\d\d?:\d\d)(?!\d)([ T:.].*)?")


def words(name: str) -> list[str]:
    """`PassengerId` -> passenger, id. `SINIF`, `Sınıf` and `sinif` all give sinif, in any locale."""
    letters = unicodedata.normalize("NFKD", name[:LONGEST_NAME].replace("ı", "i"))
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", plain).casefold())


def fold(name: str) -> str:
    """A name without its case, accents, spaces and punctuation."""
    return "".join(words(name))


def id_word(name: str) -> str | None:
    """`patient` for `Patient` and `patient_no`, `id` for `VideoID` and `plaka no`, and None for `NO`."""
    *before, last = words(name) or [""]
    owner = before[-1] if before and last in ID else last
    return owner if owner in OWNER else "id" if last in KEY or (before and last in NUMBERED) else None


def is_date(cell: str) -> bool:
    """`2024-03-26`, `14:05`, or numbers with the name of a month: `26 Mar 2024`, `5.Oca`."""
    named = [word for word in words(cell) if word.isalpha() and word not in DAY_PARTS]
    return bool(_DATE.fullmatch(cell) or (len(named) == 1 and named[0] in MONTH and re.search(r"\d", cell)))


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Column names, folded. A table may have a ticket `class` and a `target`, so the sets are ranked.
TARGET = _set("label labels target etiket etiketi hedef classlabel targetclass sinifetiketi hedefdegisken")
CLASS = _set(
    "class classes classname classification species variety cultivar diagnosis outcome survived churn exited "
    "attrition satisfaction digit result decision sinif sinifi siniflar tur turu tani teshis sonuc karar"
)
MAYBE_CLASS = _set(
    "y type category kind group quality grade status output response letter activity alive "
    "tip tipi kategori grup kalite durum durumu cins cinsi cesit rakam harf zemin surface"
)
LABEL = TARGET | CLASS | MAYBE_CLASS
AMOUNT = _set(
    "y price saleprice cost charges salary income sales revenue profit medv mpg rings strength "
    "fiyat fiyati ucret maas gelir satis tutar kira maliyet"
)
BOOKKEEPING = _set(
    "year month day fold split batch note notes remark remarks comment comments "
    "yil ay gun notlar aciklama yorum"
)
KEY, NUMBERED = _set("id uuid kimlik kimligi"), _set("no nr numara numarasi")
_ROW = _set("idx index number code kodu row rowid rownames unnamed0 record obs sira satir kayit")
ID = KEY | NUMBERED | _ROW
OWNER = _set(
    "patient subject participant person user speaker customer session trial take recording "
    "hasta denek katilimci kisi kullanici musteri oturum deneme"
)
CLOCK = _set(
    "t ts time timestamp elapsed ms millis micros second seconds minute hour date epoch uptime "
    "zaman saniye dakika saat tarih"
)
PROBABILITY = _set("p pr prob proba probability pred teacher softmax logit olasilik olasiligi ogretmen")
PARTS = _set("train training test testing val valid validation egitim dogrulama")  # Folders, but no classes.

# Cells.
_MONTHS = _set(
    "january february march april may june july august september sept october november december "
    "ocak subat mart nisan mayis haziran temmuz agustos eylul ekim kasim aralik"
)
_DAYS = _set(
    "monday tuesday wednesday thursday friday saturday sunday "
    "pazartesi sali carsamba persembe cuma cumartesi pazar"
)
MONTH, DAY_PARTS = (names | {name[:3] for name in names} for names in (_MONTHS, _DAYS | {"am", "pm"}))
TOTAL = _set(
    "total totals grandtotal subtotal sum mean average avg count std stdev sd deviation median variance min "
    "max minimum maximum toplam geneltoplam aratoplam ortalama ortalamasi ort sapma ortanca medyan varyans"
)
UNIT = re.compile(r"[(\[].*[)\]]|\W*|(?:[kcmµnd]?(?:m|g|l|s|hz|v|pa)[23²³]?/?){1,2}|°.|tl|adet|yıl", re.I)
MISSING = _set(
    "? NA N/A n/a N.A. n.a. <NA> NaN nan NAN NULL null \\N #N/A #DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! "
    "#YOK #SAYI/0! #DEĞER! #BAŞV! #AD? #SAYI! #BOŞ!"
) | {""}
# Among words these may be real answers, such as `None` or `yok`. Among numbers they are gaps.
NO_NUMBER = MISSING | _set("- -- --- – — . .. * na None none nil missing Missing yok Yok YOK boş Boş eksik")
