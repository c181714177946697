"""Reading the user's TOML: what is accepted, what is refused, and what is said."""

import re
import tomllib

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from game.api import Game
from game.config.changes import describe_changes
from game.config.documents import Mode, Ruleset
from game.config.library import Library
from game.config.problems import BadInput
from game.config.reference import commented_config, reference_page
from game.config.resolver import resolve
from game.config.schema import Config
from game.config.settings import Request
from game.config.toml_writer import write_settings
from game.config.watcher import Watcher
from game.engine.match.seats import match_of_bots
from game.engine.storage.puzzle_schema import TABLES
from game.engine.storage.schema_files import schema_text
from tests.helpers import ROOT, mod_source, play, random_script, run, save

CLEAN = """
[rules]
fall_ms = 500
width = 12
[keys]
hold = ["Q"]
[colours]
cyan = "#ff0000"
[display]
theme = "daylight"
"""


@pytest.fixture
def config(home):
    return home / "config.toml"


def read(config, content, choice=None):
    config.write_bytes(content if isinstance(content, bytes) else content.encode())
    return resolve(Library(config), choice)


def said(resolved):
    return "\n".join(map(str, resolved.problems))


@pytest.mark.parametrize(
    "variant",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        "# 速度，“越小越快”\n" + CLEAN,
        CLEAN.replace("500", "500.0").replace("12", "12.0"),
        CLEAN.upper(),
        CLEAN.replace('["Q"]', '" q "'),
        commented_config() + CLEAN,
        CLEAN + commented_config().replace("format = 1", ""),
    ],
)
def test_files_as_people_save_them(config, variant):
    expected = read(config, CLEAN).values()
    found = read(config, variant)
    assert (found.values(), said(found)) == (expected, "")
    assert (expected["rules.fall_ms"], expected["keys.hold"]) == (500, ("Q",))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("# 速度\n".encode("gbk"), "config.toml:1: the file is not UTF-8"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        ("[display]\ntheme = “daylight”", "config.toml:2: '“' is a full-width"),
        ("[display]\ntheme = daylight", '"quotes"'),
        ("#" * 1_000_001, "1 MB"),
        ("format = 2", "newer Quadfall"),
        ("[rules]\nwidth = 65", "rules.width: 65 is not allowed; use a whole number from 4 to 64"),
        ("[rules]\nheight = 3", "from 4 to 128"),
        ("[rules]\nfall_ms = nan", "rules.fall_ms: nan"),
        ("[handling]\ndas_ms = inf", "handling.das_ms: inf"),
        ("[handling]\ndas_ms = true", "handling.das_ms: true"),
        ("[rules]\nlock_delay_ms = -1", "rules.lock_delay_ms: -1"),
        ("[rules]\nfal_ms = 1", 'did you mean "fall_ms"?'),
        ("das_ms = 1", 'did you mean "handling.das_ms"?'),
        ("[ruleset.labb]\nfall_ms = 1", 'did you mean "lab"?'),
        ("[ruleset.lab]\nwidth = 1", "ruleset.lab.width"),
        ('[display]\ntheme = "midnite"', 'did you mean "midnight"?'),
        ('[start]\nruleset = "nez"', 'did you mean "nes"?'),
        ('[mods]\nenabled = "bomb"', 'did you mean "bombs"?'),
        ('[mods]\nenabled = "bombs"\n[mod.bombs]\none_in = 0', "mod.bombs.one_in: 0"),
        ('[colours]\ncyan = "hotpnk"', 'did you mean "hotpink"?'),
        ('[colours]\ncyann = "red"', 'did you mean "cyan"?'),
        ('[keys]\nhold = "Spcae"', 'did you mean "Space"?'),
        ('[keys]\nhlod = "Q"', 'did you mean "hold"?'),
        ('[keys]\nhold = "Space"', "Space is bound to both hold and hard_drop"),
        ("[keys]\nleft = []", "left needs a key"),
        ('[rules.blocks.Q]\nshape = "../.."', "this shape is empty"),
        ('[rules]\nwidth = 4\nblocks.Q.shape = "XXXXX"', "block Q cannot spawn"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_mistake_is_named_and_stops_nothing(config, content, message):
    resolved = read(config, content)
    assert message in said(resolved)
    assert resolved.keys.actions["Left"] == "left"
    checked = run("config", "check")
    assert (checked.exit_code, message in checked.stderr) == (1, True)


def test_every_mistake_is_listed_and_the_rest_applies(config):
    resolved = read(
        config, "[handling]\ndas_ms = -1\narr_ms = 0\nx = 1\n[rules]\nwidth = 2\nheight = 30"
    )
    assert sorted(p.key for p in resolved.problems) == [
        "handling.das_ms",
        "handling.x",
        "rules.width",
    ]
    assert (resolved.board.handling.arr_ms, resolved.board.rules.height) == (0, 30)


def test_the_last_good_value_stays_and_removing_a_line_restores_the_default(config):
    library = Library(config)
    steps = [
        ("das_ms = 100", 100),
        ("das_ms = -5", 100),
        ("das_ms = ", 100),
        ("", 167),
        ("das_ms = 90", 90),
    ]
    for line, expected in steps:
        save(config, f"[handling]\n{line}")
        assert resolve(library).config.handling.das_ms == expected
    config.unlink()
    assert resolve(library).config.handling.das_ms == 167


def test_later_tables_win(config):
    content = "[rules]\nfall_ms = 100\n[ruleset.lab]\nfall_ms = 200"
    for ruleset, expected in [("guideline", 100), ("lab", 200)]:
        assert read(config, content, Request(ruleset, "practice")).board.rules.fall_ms == expected


@pytest.mark.parametrize(
    ("ruleset", "keys"),
    [
        (
            "lab",
            {
                "Left": "left",
                "Right": "right",
                "Down": "soft_drop",
                "A": "rotate_ccw",
                "D": "rotate_cw",
            },
        ),
        ("win32", {"Left": "left", "Right": "right", "Down": "hard_drop", "S": "rotate_ccw"}),
        ("swing", {"Left": "left", "Right": "right", "Down": "soft_drop", "Space": "rotate_cw"}),
    ],
)
def test_a_classic_keeps_its_keys_unless_they_are_rebound_for_it(config, ruleset, keys):
    resolved = read(config, '[keys]\nleft = "J"\nrotate_cw = "K"', Request(ruleset))
    assert {k: a for k, a in resolved.keys.actions.items() if a in resolved.ruleset.actions} == keys
    assert read(config, f'[ruleset.{ruleset}.keys]\nleft = "J"', Request(ruleset)).keys.keys[
        "left"
    ] == ("J",)


def test_an_extend_cycle_is_refused(home):
    save(home / "rulesets/a.toml", 'extend = "b"')
    save(home / "rulesets/b.toml", 'extend = "A"')
    with pytest.raises(ValueError, match="a → b → a"):
        Game("a")


def test_a_users_file_may_extend_the_bundled_one_that_it_hides(home):
    save(home / "rulesets/guideline.toml", 'extend = "guideline"\nwidth = 6')
    assert resolve(Library()).board.rules.width == 6
    save(home / "rulesets/guideline.toml", "width = ")
    resolved = resolve(Library())
    assert (resolved.board.rules.width, "guideline.toml:1" in said(resolved)) == (10, True)


def test_the_watcher_waits_for_two_polls_to_agree(home, config):
    watcher = Watcher([home / "themes"], [config])
    config.write_text("")
    assert watcher.changed() == []
    config.write_text(CLEAN)
    assert [watcher.changed() for _ in range(3)] == [[], [config], []]
    save(home / "draft", "[rules]").replace(config)
    theme = save(home / "themes/new.toml", "")
    assert [watcher.changed() for _ in range(2)] == [[], [config, theme]]
    config.unlink()
    assert [watcher.changed() for _ in range(2)] == [[], [config]]


def test_writing_keeps_comments_order_case_and_line_ends(config):
    config.write_bytes(b"# mine\r\n[Handling]\r\nDAS_ms = 100 # quick\r\narr_ms = 0\r\n")
    write_settings(
        config, {("handling", "das_ms"): 90, ("handling", "arr_ms"): None, ("sound", "mute"): None}
    )
    assert config.read_bytes() == b"# mine\r\n[Handling]\r\nDAS_ms = 90 # quick\r\n"


@pytest.mark.parametrize(
    "content", [b"[broken", "# 速度".encode("gbk"), b"format = 9", b"sound = 3"]
)
def test_a_file_that_cannot_be_read_is_never_written_over(config, content):
    config.write_bytes(content)
    with pytest.raises(BadInput):
        write_settings(config, {("sound", "mute"): True})
    assert config.read_bytes() == content


def test_the_first_config_explains_every_setting_and_its_defaults_are_the_real_ones(config):
    assert run("config", "path").stdout == f"{config}\n"
    text = config.read_text("utf-8")
    defaults = resolve(Library(config))
    settings_only = (
        text[text.index("[handling]") : text.index("[colours]")]
        + text[text.index("[sound]") : text.index("## Each mod's")]
    )
    uncommented = read(config, settings_only.replace("\n# ", "\n"))
    assert (uncommented.values(), said(uncommented)) == (defaults.values(), "")
    for name, table in uncommented.config:
        if hasattr(table, "model_fields_set"):
            assert table.model_fields_set == set(type(table).model_fields), name


def test_show_says_where_each_value_came_from(config):
    save(config, "[rules]\nwidth = 12")
    lines = {line.split(" = ")[0]: line for line in run("config", "show").stdout.splitlines()}
    assert lines["rules.width"].endswith(str(config)) and "= 12" in lines["rules.width"]
    assert lines["rules.height"].endswith("guideline.toml")
    assert lines["handling.das_ms"].endswith("default")


def test_check_takes_any_kind_of_file_and_the_bundled_ones_are_clean(tmp_path):
    assert run("config", "check").exit_code == 0
    assert (
        "rules.widht"
        in run("config", "check", save(tmp_path / "a.toml", "[rules]\nwidht = 5")).stderr
    )
    assert (
        '"ghost"'
        in run("config", "check", save(tmp_path / "b.toml", 'extend = "nes"\ngost = true')).stderr
    )
    assert run("config", "check", tmp_path / "missing.toml").exit_code == 1


def test_the_reference_and_the_json_schema_are_current():
    assert (ROOT / "docs/reference.md").read_text("utf-8") == reference_page(TABLES), (
        "run: make reference"
    )
    assert (ROOT / "docs/config.schema.json").read_text("utf-8") == schema_text(
        Library(bundled_only=True), "config"
    )


WORDS = [
    *Config.model_fields,
    *Ruleset.model_fields,
    *Mode.model_fields,
    "shape",
    "T",
    "left",
    "0>R",
    "lab",
    "bombs",
]
SCALARS = st.one_of(
    st.integers(-2, 12), st.integers(), st.floats(), st.booleans(), st.text(max_size=4), st.dates(),
    st.sampled_from(["never", "reroll", "counter", "history", "box", "X./XX", "X.X", "zen"]),
)  # fmt: skip
VALUES = st.recursive(
    SCALARS,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(WORDS), inner, max_size=3)
    ),
    max_leaves=6,
)


def tables(model):
    return st.dictionaries(st.sampled_from(list(model.model_fields)), VALUES, max_size=5)


@settings(max_examples=40)
@given(general=tables(Config), rules=tables(Ruleset), mode=tables(Mode))
def test_no_file_gives_a_traceback_and_what_is_accepted_plays(home, general, rules, mode):
    save(home / "config.toml", tomlkit.dumps(general | {"rules": rules}))
    save(home / "modes/odd.toml", tomlkit.dumps(mode))
    assert resolve(Library(home / "config.toml")).values()
    try:
        resolved = resolve(Library(home / "config.toml"), Request(mode="odd"))
    except BadInput as refusal:
        assert refusal.problems
        return
    runner = match_of_bots(resolved, ["easy"], 0)
    for _ in range(150):
        runner.tick()
    assert runner.round.ticks > 0


@settings(max_examples=40)
@given(st.binary(max_size=40) | st.text("[]=\"'.,#\n\r a1{}\\", max_size=30).map(str.encode))
def test_no_bytes_give_a_traceback(home, content):
    assert read(home / "config.toml", content).ruleset_id == "guideline"


@pytest.mark.parametrize("size", [(4, 4), (64, 128)])
@pytest.mark.parametrize("ms", [0, 1e-9, 3_600_000])
def test_extreme_values_play(size, ms):
    times = dict.fromkeys(["fall_ms", "lock_delay_ms", "entry_delay_ms", "clear_delay_ms"], ms)
    handling = dict.fromkeys(["das_ms", "arr_ms", "soft_drop_ms"], ms)
    game = Game(
        "modern", "zen", rules={"width": size[0], "height": size[1], **times}, handling=handling
    )
    play(game, random_script(1, 200))
    assert game.stats.ticks == 200


def test_check_follows_the_names_in_rulesets_and_modes(home):
    save(home / "modes/a.toml", 'mods = "tdie"')
    save(
        home / "rulesets/b.toml",
        'extend = "nes"\nmode = "sprnt"\ntheme = "~x/y.toml"\nkeys.lefft = "J"\nblocks.T.colour '
        '= "purpel"',
    )
    said = run("config", "check").stderr
    assert all(f'"{name}"?' in said for name in ("tide", "sprint", "left", "purple"))


def test_thousands_of_mistakes_are_cut_short(config):
    resolved = read(
        config, "[handling]\narr_ms = 0\n" + "".join(f"k{n} = 1\n" for n in range(20_000))
    )
    assert (len(resolved.problems), resolved.config.handling.arr_ms) == (100, 0)


def test_a_block_can_be_removed_from_the_config(config):
    assert sorted(read(config, "[rules.blocks]\nS = false").ruleset.blocks) == list("IJLOTZ")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("fall_ms = 300", 'did you mean "rules.fall_ms"?'),
        ("[mods.bombs]\none_in = 2", 'did you mean "mod.bombs"?'),
        ('[mod]\nenabled = ["bombs"]', 'did you mean "mods.enabled"?'),
        ('[keys]\nhold = ["C"、"X"]', "'、' is a full-width or typographic character; type ','"),
        ("[rules]\nfall_ms = ５００", "'５' is a full-width or typographic character; type '5'"),
        ('[display]\ntheme = "，" x', "not valid TOML"),
        ('[mods]\nenabled = "C:\\Users\\a.py"', "a backslash is special"),
        ('[mods]\nenabled = "D:\\mods\\a.py"', "a backslash is special"),
        ('[mods]\nenabled = "C:\\new\\tide.py"', "a backslash is special"),
        ("[mod.bombs]\none_in = 0", "mod.bombs.one_in: 0 is not allowed"),
        ("[mod.bombs]\nonein = 2", 'did you mean "one_in"?'),
        ("[mod.mirror]\nx = 1", "this mod has no settings"),
        ('[rules]\nblocks.T.colour = "gren"', 'rules.blocks.t.colour: "gren" is not known'),
        ('[ruleset.win32]\nrecolour = ["gren"]', 'did you mean "green"?'),
        (".".join("a" * 20_000) + " = 1", "nested too deeply"),
        ("x = {" + " . ".join(['"a"'] * 20_000) + " = 1}", "nested too deeply"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_the_check_names_the_cause(config, content, message):
    config.write_text(content, "utf-8")
    checked = run("config", "check")
    assert (checked.exit_code, message in checked.stderr) == (1, True), checked.stderr


def test_the_check_runs_no_mod_that_is_off(home, config):
    top = "@dataclass\nclass Mine:\n    size: int = 1\nraise SystemExit"
    save(home / "mods/off.py", mod_source("pass", top=top, setup="mod.settings(Mine)"))
    save(config, '[mod.off]\nsize = "big"')
    assert run("config", "check").stderr.strip().endswith("use a whole number")


@pytest.mark.parametrize("source", [b"def setup(:", "def setup(mod): pass".encode("utf-16")])
def test_the_check_loads_the_mods_of_a_mode(home, source):
    save(home / "modes/mine.toml", 'mods = "broken"')
    save(home / "mods/broken.py", "").write_bytes(source)
    expected = "SyntaxError" if source.isascii() else "not UTF-8"
    assert expected in run("config", "check").stderr


def test_the_check_notes_what_is_wrong_only_in_another_game(config):
    save(config, '[keys]\nhold = "T"')
    checked = run("config", "check")
    assert (checked.exit_code, "In royale: " in checked.stdout) == (0, True)


def test_a_refused_value_is_not_listed_as_a_change(config):
    old = read(config, "")
    new = read(config, '[display]\ntheme = "dark"\ncalm = true\n[start]\nruleset = "nez"')
    lines = describe_changes(old.values(), new.values(), [], new.problems)
    assert lines == ["display.calm  false → true"]


@pytest.mark.parametrize(
    ("table", "tests"),
    [
        ("[kicks.default]\nany = [[0, 1]]", ((0, 0), (0, 1))),
        ('[kicks.default]\n"0>R" = false', ((0, 0),)),
        ("[kicks]\ndefault = false", ((0, 0),)),
        ('[kicks.default]\nany = [[0, 1]]\n"0>R" = [[2, 0]]', ((0, 0), (2, 0))),
    ],
)
def test_inherited_kicks_can_be_replaced_or_removed(home, table, tests):
    save(home / "rulesets/mine.toml", f'extend = "guideline"\n{table}')
    resolved = resolve(Library(), Request("mine"))
    assert (resolved.board.rules.kick_tests("T", 0, 1), said(resolved)) == (tests, "")


def test_removing_and_replacing_values_keeps_every_comment(config):
    before = """
        [keys]
        left = "J" # one
        hold = [
            "C", # two
        ]
        right = [ # three
            "#",
        ]

        [ruleset.lab.keys] # four
        left = "A" # five

        # six
        [sound]
        mute = true
        """
    save(config, before)
    changes = [("keys", "left"), ("keys", "hold"), ("ruleset", "lab", "keys")]
    write_settings(config, dict.fromkeys(changes) | {("keys", "right"): ("L",)})
    text = config.read_text()
    assert re.findall(r"# (\w+)", text) == ["one", "two", "three", "four", "five", "six"]
    assert tomllib.loads(text) == {
        "keys": {"right": ["L"]},
        "ruleset": {"lab": {"keys": {}}},
        "sound": {"mute": True},
    }
