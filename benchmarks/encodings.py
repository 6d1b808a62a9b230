"""How often a small simulated file in a legacy encoding is read right, asked about, or read wrong."""

import io
from collections import Counter

import numpy as np

from core.problems import InputError
from core.tables import AmbiguityError, read_table

from .measuring import heading, row

WORDS = {
    "cp1252": "Température Durée Élève Année Größe Gewicht Prüfung Niño País Educação Região Âge Catégorie Pression",
    "cp1251": "Рост Вес Группа Оценка Возраст Город Доход Мужской Женский Утро Вечер Хорошо Часы Студент",
    "cp1253": "Βαθμός Ώρες Τμήμα Ηλικία Φύλο Πρωινό Απουσίες Πόλη Εισόδημα Άνδρας Γυναίκα Καλά Ύψος Βάρος",
    "gb18030": "成绩 年龄 性别 身高 体重 城市 收入 班级 学习时间 满意 上午 下午 编号 地区",
    "big5": "成績 年齡 性別 身高 體重 城市 收入 班級 學習時間 滿意 上午 下午 編號 地區",
    "cp1250": "Płeć Wzrost Miasto Dochód Średnia Věk Pohlaví Výška Příjem Známka Életkor Város Nő Őszi",
    "cp1254": "Yaş Ağırlık Şehir Öğrenci Başarı Sınıf Kadın Erkek Gelir İlçe Çalışma Süre Eğitim Bölge",
    "cp932": "年齢 性別 身長 体重 点数 クラス 地域 収入 満足度 はい いいえ 学習時間 午前 テスト",
    "cp949": "나이 성별 신장 체중 점수 학급 지역 소득 만족도 남자 여자 학습시간 오전 오후",
    "cp1255": "גיל מין גובה משקל ציון כיתה עיר הכנסה זכר נקבה בוקר ערב חיפה ירושלים",
    "cp1256": "العمر الجنس الطول الوزن الدرجة الصف المدينة الدخل ذكر أنثى صباح مساء القاهرة دمشق",
}
FILES = 100
OUTCOMES = ("Read right", "Asked, with the right answer", "Asked, without it", "Read wrong or refused")


def outcome(text: str, encoding: str) -> str:
    content = text.encode(encoding)
    try:
        found = read_table(io.BytesIO(content)).reading.encoding
    except AmbiguityError as question:
        offered = [content.decode(str(answer["encoding"]), "replace") for answer in question.answers.values()]
        return OUTCOMES[1 if text in offered else 2]
    except InputError:
        return OUTCOMES[3]
    return OUTCOMES[0 if content.decode(found or "ascii") == text else 3]


def simulated_text(encoding: str, random: np.random.Generator) -> str:
    words = random.permutation(WORDS[encoding].split())
    lines = [f"{random.choice(words[4:7])};{i};{random.integers(90)},5;7" for i in range(random.integers(5, 30))]
    return "\n".join([";".join(words[:4]), *lines])


def main() -> None:
    heading("File's encoding", *OUTCOMES)
    for encoding in WORDS:
        random = np.random.default_rng(0)
        counts = Counter(outcome(simulated_text(encoding, random), encoding) for _ in range(FILES))
        row(encoding, *(f"{counts[name] / FILES:.0%}" for name in OUTCOMES))
