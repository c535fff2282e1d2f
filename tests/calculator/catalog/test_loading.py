import io

import pytest
from django.core.management import CommandError, call_command

from calculator import catalog
from calculator.catalog_store.models import LoadedEntry

pytestmark = pytest.mark.django_db

HEADER = "name,edition,cr,ac,hp,save_dex,resistances,resistances_conditional,magic_resistance"
CLEAN = f"{HEADER}\nBog Lurker,,1/4,13,1200,-1,cold|fire,slashing:nonmagical_nonsilver,1\n"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(",", "\t"),
        "sep=;\n" + CLEAN.replace(",", ";").replace("1/4", "0,25").replace(";13;", ";13,0;"),
        CLEAN.replace(HEADER, HEADER.upper().replace("_", " ").replace(",", " , ")),
        'Our monsters, name by name\n"Season 2; draft",,,\n\n' + CLEAN.replace("\n", "\n,,,\n\n"),
        CLEAN.replace("\n", ",,\n"),
        CLEAN + HEADER,
        CLEAN.replace("1200", '"1,200"').replace("-1", "−1").replace(",1\n", ",TRUE\n"),
        CLEAN.replace("1200", "1\u00a0200").replace("cold|fire", '"Fire, Cold"'),
        "Name,Challenge,Armor Class,Hit Points,Dex save,Damage Resistances,Magic Resistance\n"
        'Bog Lurker,¼ (50 XP),13 (natural armor),1200 (9d8),-1,"cold, fire; slashing from nonmagical '
        "attacks that aren't silvered\",yes\n",
        "Название;Опасность;КД;Хиты;Спасбросок Лов;Сопротивления;Сопротивление магии\n"
        "Bog Lurker;1/4;13;1200;-1;холод, огонь, рубящий от немагических атак без серебра;да\n",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(load, content):
    assert load(content) == "Monsters loaded: 1.\n"
    assert catalog.find_monsters("lurk") == [
        catalog.Monster(
            name="Bog Lurker",
            cr="1/4",
            ac=13,
            hp=1200,
            saves={"str": 0, "dex": -1, "con": 0, "int": 0, "wis": 0, "cha": 0},
            resistances=("cold", "fire", "slashing:nonmagical_nonsilver"),
            magic_resistance=True,
        )
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("Mire,,1,tough,9", "row 3: ac “tough” is not a whole number"),
        ("Mire,,1,12.5,9", "row 3: ac “12.5” is not a whole number"),
        ("Mire,,1,12,1.000", "row 3: hp “1.000” could mean units or thousands"),
        ("Mire,,1,12", "row 3: hp is empty"),
        ("Mire,,1,99,9", "row 3: ac “99” is not between 1 and 40"),
        ("Mire,,1,12,9,99", "row 3: save_dex “99” is not between -10 and 30"),
        ("Mire,,04.янв,12,9", "row 3: cr “04.янв” is not a challenge rating .* into a date"),
        (",,1,12,9", "row 3: name is empty"),
        ("!!,,1,12,9", "row 3: name “!!” needs a letter"),
        ("M" * 81 + ",,1,12,9", "row 3: name .* is longer than 80"),
        ("Mire,,1,12,9,,fier", "row 3: resistances .* “fier”, which is not a damage type"),
        ("Mire,,1,12,9,,,slashing", "row 3: resistances_conditional .* needs a condition"),
        ("Mire,,1,12,9,,,,maybe", "row 3: magic_resistance “maybe” is neither yes nor no"),
        ("BOG  lurker,,1,12,9", "row 3: the same name and edition as row 2"),
        ("Mire,,1,12,9,0,cold,fire,acid,1", "row 3: more cells than headings"),
        ('"Mire,,1,12,9\nFen,,1,12,9', "row 3: check its quotation marks"),
    ],
)
def test_one_bad_row_loads_nothing_and_is_named(load, row, message):
    with pytest.raises(CommandError, match=message):
        load(CLEAN + row)
    assert LoadedEntry.objects.count() == 0


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "the file is empty"),
        ("name,ac,hp\n", "no rows under the header"),
        ("Title\nname,ac\nMire,12\n", "row 2: the header needs a column for hp"),
        ("Mire,12,9\n", "no header row was found"),
        ("name,ac,hp,Hit Points\nMire,12,9,9\n", "two columns stand for hp"),
        ("name,ac,hp\nТопь,12,9\n".encode("cp1251"), "--encoding cp1251"),
        pytest.param("name,ac,hp\n" + "Mire,12,9\n" * 5001, "more than 5,000 rows", id="many rows"),
        pytest.param("name,ac,hp\n" + "Mire,x,9\n" * 25, "row 21: .*\n  and 5 more", id="many faults"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(load, content, message):
    with pytest.raises(CommandError, match=message):
        load(content)


def test_a_missing_file_is_named():
    with pytest.raises(CommandError, match=r"nowhere\.csv:\n  No such file"):
        call_command("catalog", "load", "monsters", "nowhere.csv")


def test_another_encoding_is_read_when_named(load):
    load("name,ac,hp\nТопь,12,9\n".encode("cp1251"), "--encoding", "cp1251")
    assert catalog.find_monsters("топь")[0].hp == 9


def test_what_cannot_be_used_is_pointed_out(load):
    output = load("name,ac,hp,size,vulnerabilities\nMire,12,9,huge,fire|piercing:by_moonlight\n")
    assert "columns not used: size" in output
    assert "row 2: vulnerabilities “piercing:by_moonlight” is left out" in output
    assert catalog.monster("mire.own").vulnerabilities == ("fire",)


def test_another_edition_stands_beside_the_built_in_monster_with_its_russian_name(load):
    load("name,edition,ac,hp\nGoblin,2024,16,10\n")
    assert [(found.key, found.hp) for found in catalog.find_monsters("гоблин", 2)] == [
        ("goblin", 7),
        ("goblin.2024", 10),
    ]
    assert catalog.find_monsters("goblin 2024")[0].name_ru == "Гоблин"


def test_loading_again_updates_and_clearing_brings_the_built_in_monster_back(load):
    load("name,edition,ac,hp\nGoblin,2014,15,8\n")
    load("name,edition,ac,hp\ngoblin,2014,15,9\n")
    assert [found.hp for found in catalog.find_monsters("goblin", edition="2014")] == [9, 11]
    call_command("catalog", "clear", "monsters", stdout=io.StringIO())
    assert catalog.monster("goblin").hp == 7


def test_a_species_takes_the_games_name_and_keeps_its_stats(load):
    load("Номер;Название\n#025;Искрёнок\n", kind="species")
    renamed = catalog.species(25)
    assert (renamed.name, renamed.base["spe"], renamed.types) == ("Искрёнок", 90, ("electric",))
    assert [catalog.find_species(query)[0] for query in ("искренок", "pika", "25")] == [renamed] * 3


def test_spd_is_never_taken_for_special_defence_when_it_means_speed(load):
    with pytest.raises(CommandError, match="two columns stand for spd"):
        load("number,name,SpAtk,SpDef,Spd\n1,Sprout,65,65,45\n", kind="species")


def test_a_new_species_gives_all_its_stats(load):
    load(
        "No,Name,Type 1,Type 2,HP,Attack,Defense,Sp. Atk,Sp. Def,Speed\n2001,Moss,Grass,Тёмный,1,2,3,4,5,6",
        kind="species",
    )
    assert catalog.species(2001).base == {"hp": 1, "atk": 2, "def": 3, "spa": 4, "spd": 5, "spe": 6}
    assert catalog.species(2001).types == ("grass", "dark")


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("2001,Moss,50", "row 3: number “2001” is not a built-in species, so the row needs atk, def"),
        ("2,Moss,256", "row 3: hp “256” is not between 1 and 255"),
        ("2,Moss,,wood", "row 3: types .* “wood”, which is not one of the 18 types"),
        ("2,Moss,,fire/ice/bug", "row 3: types .* more than two"),
        ("001,Moss", "row 3: the same number as row 2"),
    ],
)
def test_one_bad_species_loads_nothing(load, row, message):
    with pytest.raises(CommandError, match=message):
        load(f"number,name,hp,types\n1,Sprout\n{row}\n", kind="species")
    assert catalog.species(1).name == "Bulbasaur"
