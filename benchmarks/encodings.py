"""What it would cost to detect four more code pages, on small simulated files."""

import chardet
import numpy as np

from core.tables.reading.decoding import DETECTED_ENCODINGS, telling_words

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
}
MORE = list(WORDS)[5:]
FILES = 300


def share_right(encoding: str, candidates: list[str]) -> float:
    random, right = np.random.default_rng(0), 0
    for _ in range(FILES):
        words = random.permutation(WORDS[encoding].split())
        lines = [";".join(words[:4])]
        lines += [f"{random.choice(words[4:7])};{i};{random.integers(99)},5;7" for i in range(random.integers(5, 30))]
        content = "\n".join(lines).encode(encoding)
        found = chardet.detect(telling_words(content), include_encodings=candidates, compat_names=False)["encoding"]
        right += content.decode(found or "ascii", "replace") == content.decode(encoding)
    return right / FILES


def main() -> None:
    heading("File's encoding", "Right as shipped", "Right with four more candidates")
    for encoding in WORDS:
        shares = (share_right(encoding, [*DETECTED_ENCODINGS, *more]) for more in ([], MORE))
        row(encoding, *(f"{share:.1%}" for share in shares))
