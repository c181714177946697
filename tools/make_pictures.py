"""Draws the bundled packs' pictures."""

import random
from pathlib import Path

from PIL import Image, ImageDraw

MODS = Path(__file__).parent.parent / "assets" / "mods"
INK = "#14162a"
PALETTE = {
    "k": INK, "w": "#f4f6ff", "s": "#c3cbe3", "S": "#7f89ad", "d": "#4b5378",
    "g": "#8bd672", "G": "#4c9c58", "l": "#d2f5b0", "p": "#bd85f7", "P": "#7a4fc0",
    "r": "#f56f85", "R": "#b03a5b", "y": "#ffd97a", "Y": "#d99a2b", "o": "#fc9b63",
    "c": "#8fe6ff", "b": "#6990fa", "B": "#3f56b8", "n": "#b98259", "N": "#7c5238",
}  # fmt: skip

# The left halves, a column of the page for each.
BOSSES = """
........ .....ppp ....SSSS .R...... ...y..yy
........ ...ppppp ...Sssss .RR...RR ...yy.yy
........ ..pppppp ...Sssss ..RRRrrr ...yyyyr
.....ggg ..ppPPPP ...SkkkS ..Rrrrrr ...YYYYY
...ggggg .ppPkkkk ...SkyoS .Rrrrwww ..wwwwww
..gllggg .ppkkkkk .SS.Ssss .Rrrwwww .wwwwwww
..glgggg .ppkcckk SssS.Skk Rrrwwwyy .wwkkkww
.ggggggg .ppkcwkk SssSdddd Rrrwwyyk .wkkrkww
.gggwwgg .ppkkkkk SsSdSsss Rrrwwyyk .wwkkkws
.gggwkgg pppPkkkk .SSdSsGs Rrrwwwyy .swwwwwk
ggggwkgg ppppPPkk .Ss.SGso .Rrrwwww ..sswwww
gggggggg pPpppppp .SS.SSss .RRrrwww ....wkwk
Gggggkkk p.Pppppp SssS.ddd ..RRrrrr ....kkkk
GGggggkr ..PpPppp SssS.Ss. .R.RRRRR ..R.wkwk
GGGGgggg ..Pp.Ppp .SS.SSs. .R..R..R .RRRssss
.GGGGGGG ...P..PP ...SSSS. R..R...R RRrRRRRy
"""
MORE_BOSSES = """
........ ........ ......gg .yy..... ...y....
.....rrr ......dd .....ggg .yrr.... ...yy...
....rrrr .....ddd .gg..gyg ...rr..b R...yrrr
b...rooo ....dddd gggg.ggg ...rrr.b RR..rrrr
bb..roko ...ddddd gygg.Gwk ....rrbb RRR.rykr
bbb.rooo ...ddkkk gggg..gg ....yyyy RRRRrrrr
bbbb.ooy ...dkyyk Gwk...gl ....wwww RoRRRrrr
Bbbbb.oo ...dkkkk .gg...gl ...wkwww RoRRRrkr
BbbbbbPp ...ddRRR .gg...gl ...wwwww RooRRwrw
BBbbbbPp ....RRRR .ggg..gl ...wrwwr RooRRkok
.BBbbPpp ..dddRRR ..gggggl ...wwrww R.oRrrky
.B.BbPpp .dSddddd ..Gggggl ....wwrr R..Rrroy
....B.Pp .dSddnny ..GGggll ..cccwww ...rrryy
......y. .oo.dddd .GGGggll .cbcbcbc ..rrrryy
......y. ....dd.. GGGGGggl ...rrbbb ..rrrRYY
.....yyy ...NNN.. .GG.GG.. ...rrbbb .wRw.RRR
"""
FLOORS = (0, 1, 5, 2, 6, 3, 7, 8, 4, 9)  # which of those drawings is on each floor
CARD_NAMES = ("whetstone", "shield", "hourglass", "feather", "lucky_coin", "bomb", "quiver")
CARDS = """
.........wws .yyyyyyyyyy. .nnnnnnnnnn. ........wwww ....yyyy.... .........o.y .cc...cc....
........wwsS .ybbbbBBBBy. .NNNNNNNNNN. ......wwwwcw ..yyyyyyyy.. ........nyo. .cb...cb..cc
.......wwsS. .ybbbwsBBBy. ..cccccccc.. .....wwwwcws .ywwYYYYyyY. .......n..o. .cc...cc..cb
......wwsS.. .ybbbwsBBBy. ..cyyyyyyc.. ....wwwwcwss .ywYyyyyYyY. .....SSS.... .cb...cb..cc
.....wwsS... .ybwwwsssBy. ...cyyyyc... ...wwwwcwss. yyYyyYYyyYyY ...dddddd... .cc...cc..cb
.y..wwsS.... .ybwwwsssBy. ....cyyc.... ...wwwcwsss. yyYyyYYyyYyY ..dSSddddd.. nnnnnnnnnnnn
.yywwsS..... .ybbbwsBBBy. ....ccyc.... ..wwwcwsss.. yyYyyYYyyYyY .dSwSdddddd. NNNNNNNNNNNN
..yysS...... ..ybbwsBBy.. ...cccycc... ..wwcwss.... yyYyyYYyyYyY .dSSddddddd. .nnnnyynnnn.
..nyy....... ..ybbbBBBy.. ..cccyyccc.. ..wcsss..... .yyYyyyyYyY. .dddddddddd. .nnnnYYnnnn.
.nN.yy...... ...ybbBBy... ..cyyyyyyc.. ..css....... .yyyYYYYyYY. .dddddddddd. .nnnnnnnnnN.
yN.......... ....ybBy.... .nnnnnnnnnn. .c.......... ..YYyyyyYY.. ..dddddddd.. ..nnnnnnnN..
yy.......... .....yy..... .NNNNNNNNNN. c........... ....YYYY.... ...dddddd... ...NNNNNN...
"""
# The left halves of the cards that are the same on both sides.
HALF_CARDS = {
    "dagger hammer top drum avalanche chain pickaxe halo anvil": """
...... .Sssss .....n w..... .....w ....ss ...sss ...... ......
.....w .Swsss .....n .n.... ....ww ...s.. .sswss ...yyy ......
....ws .Sssss ...ppp ..n... ....ww ...s.. ssSSSn .yywww swssss
....ws .Sssss .ppppp ..wwww ...www ...S.y sS...n yy.... Ssssss
....ws .SSSSS pwpppp .wwwww ...wcw ....Sy S....n yY.... .SSSSS
....ws .....n yyyyyy .yssss ..wcSc .....y .....n .YYyyy ...dSS
....ws .....n Pppppp .ryyyy ..cSSS .....Y .....n ...YYY ....dS
..yyyy .....n .PPppp .rrwrr .SSSdS ....sY .....n ...... ....dS
.....n .....n ..PPPp .rwrwr .SSddd ...s.Y .....n w..... ...dSS
.....n .....n ...PPP .wrrrw SwSddd ...s.. .....n ww..w. ..SSSS
....yy .....N ....PP .yRRRR wwwdwd ...S.. .....N .wwwww .ddddd
...... .....y .....s ..yyyy wwwwww ....SS .....N ..ss.s ......
""",
    "blindfold thorns frost cobweb satchel chisel torch phoenix": """
...ooo ....rr .....c s....s ...NNN ....nn .....r .....y
..oooo ...rRr ...c.c .sssss ..N... ....nn ....rr r...oo
.ooooo ...rrR .c..cc .ss..s ..N... ....nn ...rro rr..ko
RRRRRR ....rr ..c..c .s.sss .nnnnn ....NN ...roy rro..o
Rrrrrr w....g ...c.w .s.s.s nnnnnn ....yy ..rroy .rooyo
RRRRRR .G...g cccccw sssssk nnnnnn .....s ..royw .rroyy
Rooooo ..GG.g cccccw ssssrk NNNNNy .....s ...oyw ..rroy
.ooooo w...Gg ...c.w .s.s.s nnnnny ....ss ...SSS ....oy
.oookk .G...g ..c..c .s.sss nnnnnn ....ws ....nn ....ro
..oooo ..GG.g .c..cc .ss..s nnnnnn g...ww ....nn ...r.o
...ooo ....Gg ...c.c .sssss nNnnnn ..g... .....n ..r..r
...... .....G .....c s....s .NNNNN g..ggg .....N .....r
""",
}
LIGHTNING = """
......yyyy..
.....yyyy...
....yyyy....
...yyyw.....
..yyywyyyy..
..yyyyywyY..
......yyY...
.....yyY....
....yyY.....
....yY......
...yY.......
...Y........
"""
CROWN = """
........
........
.......y
.......w
y.....yy
w.....yy
yy...yyy
yyy..yyy
yyyyyyyy
yyyyyyyy
yyyryyyc
yyyryyyc
yyyyyyyy
YYYYYYYY
YYYYYYYY
........
"""
ITEMS = """
........ ......r. ....yy.. ........
.oooooo. ..wwwr.. ...yy... ...gg...
........ .wwwrww. ..yy.... ...gg...
oooooo.. wwkrkwww .yyyyyy. .gggggg.
........ wwrkkwww ....yy.. .gggggg.
..oooooo .rwwwww. ...yy... ...gg...
........ r.wwww.. ..yy.... ...gg...
oooooo.. ........ ..y..... ........
"""


def sprites(page, mirrored=False):
    columns = zip(*(line.split() for line in page.strip().splitlines()), strict=True)
    for rows in columns:
        rows = [row + row[::-1] for row in rows] if mirrored else rows
        image = Image.new("RGBA", (len(rows) + 2, len(rows) + 2))
        for y, row in enumerate(rows):
            for x, mark in enumerate(row):
                if mark != ".":
                    ImageDraw.Draw(image).point((x + 1, y + 1), PALETTE[mark])
        yield image


def hurt(boss):
    flash = Image.blend(boss, Image.new("RGBA", boss.size, "white"), 0.7)
    flash.putalpha(boss.getchannel("A"))
    return flash


def on_badge(icon):
    """Dark behind it, so that it shows on a cell of any colour."""
    image = Image.new("RGBA", (12, 12))
    ImageDraw.Draw(image).rounded_rectangle((1, 1, 10, 10), 1, INK)
    image.alpha_composite(icon, (1, 1))
    return image


def wall():
    image, dice = Image.new("RGBA", (80, 160)), random.Random(1)
    draw = ImageDraw.Draw(image)
    for row in range(20):
        for left in range(-8 * (row % 2), 80, 16):
            shade = (120, 130, 200, dice.randint(8, 24))
            draw.rectangle((left, 8 * row, left + 14, 8 * row + 6), shade)
    return image


def slot(is_picked):
    """The plate under a shape in mosaic's tray."""
    image = Image.new("RGBA", (768, 768))
    edge, fill = (
        ((255, 195, 92, 255), (255, 195, 92, 26))
        if is_picked
        else ((140, 150, 200, 70), (140, 150, 200, 30))
    )
    ImageDraw.Draw(image).rounded_rectangle((18, 34, 750, 750), 56, fill, edge, 12)
    return image.resize((256, 256), Image.Resampling.LANCZOS)


def face(number):
    """Six that differ in shape, so that colours can be told apart without seeing them."""
    image = Image.new("RGBA", (640, 640))
    draw = ImageDraw.Draw(image)
    for x, side in ((205, -1), (435, 1)):
        if number == 5:  # The stone sleeps.
            draw.line((x - 65, 300, x + 65, 300), INK, 30)
        elif number == 3:
            draw.arc((x - 70, 230, x + 70, 390), 190, 350, INK, 36)
        else:
            radius = (80, 80, 96, 0, 64)[number]
            draw.ellipse((x - radius, 280 - radius, x + radius, 280 + radius), "white")
            draw.ellipse((x - 42 - 10 * side, 250, x + 42 - 10 * side, 334), INK)
        if number == 0:
            draw.line((x + 95 * side, 175, x - 85 * side, 240), INK, 44)
    if number == 0:
        draw.arc((240, 430, 400, 560), 200, 340, INK, 30)
    elif number == 1:
        draw.arc((210, 330, 430, 490), 25, 155, INK, 30)
    elif number == 2:
        draw.ellipse((285, 410, 355, 490), INK)
    elif number == 3:
        draw.pieslice((215, 270, 425, 500), 0, 180, INK)
    elif number == 4:
        draw.line((210, 450, 265, 410, 320, 450, 375, 410, 430, 450), INK, 28, "curve")
    return image.resize((160, 160), Image.Resampling.LANCZOS)


def gem():
    """A skin of one tile. It is grey, since the game tints it: mid grey is the cell's colour."""
    image = Image.new("RGBA", (512, 512))
    draw, (a, b, c, d) = ImageDraw.Draw(image), (12, 110, 402, 500)
    facets = {215: (a, a, d, a, c, b, b, b), 170: (a, a, b, b, b, c, a, d)}
    facets |= {92: (d, a, d, d, c, c, c, b), 62: (a, d, b, c, c, c, d, d)}
    for grey, corners in facets.items():
        draw.polygon(corners, (grey,) * 3)
    draw.rectangle((b, b, c, c), (124,) * 3)
    draw.polygon((b, b, c, b, b, c), (142,) * 3)
    return image.resize((160, 160), Image.Resampling.LANCZOS)


def pixel():
    image = Image.new("RGBA", (8, 8))
    ImageDraw.Draw(image).rectangle((0, 0, 6, 6), (128,) * 3)
    for glint in ((0, 0), (1, 1), (2, 1), (1, 2)):
        image.putpixel(glint, (255,) * 4)
    return image


def save(name, *frames):
    strip = Image.new("RGBA", (sum(frame.width for frame in frames), frames[0].height))
    for index, frame in enumerate(frames):
        strip.paste(frame, (index * frame.width, 0))
    (MODS / name).parent.mkdir(exist_ok=True)
    strip.save(MODS / name, optimize=True)


if __name__ == "__main__":
    drawn = [*sprites(BOSSES, mirrored=True), *sprites(MORE_BOSSES, mirrored=True)]
    bosses = [drawn[index] for index in FLOORS]
    save("ascent/art/bosses.png", *(frame for boss in bosses for frame in (boss, hurt(boss))))
    save("ascent/art/wall.png", wall())
    for name, card in zip(CARD_NAMES, sprites(CARDS), strict=True):
        save(f"ascent/art/{name}.png", card)
    for names, page in HALF_CARDS.items():
        for name, card in zip(names.split(), sprites(page, mirrored=True), strict=True):
            save(f"ascent/art/{name}.png", card)
    save("ascent/art/lightning.png", *sprites(LIGHTNING))
    save("hill/crown.png", *sprites(CROWN, mirrored=True))
    save("mosaic/slot.png", slot(is_picked=False), slot(is_picked=True))
    save("items/items.png", *map(on_badge, sprites(ITEMS)))
    save("chains/faces.png", *map(face, range(6)))
    save("../skins/gem.png", gem())
    save("../skins/pixel.png", pixel())
