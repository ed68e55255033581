"""What a user does on the page."""

from urllib.parse import urlencode

from playwright.sync_api import expect

ORANGE = [240, 110, 0, 255]
THIRDS = "game thirds(n):\n    thirds(n - k) for 1 <= k <= 2"


def open_with(page, url, **state):
    page.goto(f"{url}#{urlencode({'rules': '', **state})}")
    expect(page.locator("#gallery button").first).to_be_visible()


def open_example(page, title):
    page.click(f"#gallery button:text-is('{title}')")


def type_rules(page, text):
    page.click("#rules")
    page.keyboard.press("Control+a")
    page.keyboard.type(text)


def wait_for_table(page):
    expect(page.locator("#save-png")).to_have_attribute("aria-disabled", "false")


def pasted(page):
    """What the clipboard holds, by way of the editor."""
    page.click("#rules")
    page.keyboard.press("Control+a")
    page.keyboard.press("Control+v")
    return page.input_value("#rules")


def saved_by(page, button, downloads):
    """The file that a click saves. Firefox reports no event for it, so the folder is watched."""
    before = set(downloads.iterdir())
    page.click(button)
    for _ in range(300):
        new = [file for file in set(downloads.iterdir()) - before if file.suffix not in (".part", ".crdownload")]
        if new and new[0].stat().st_size > 0:
            return new[0]
        page.wait_for_timeout(100)
    raise AssertionError("nothing was saved")


def cell_at(page, row, column, rows, columns):
    """Where a cell is on the canvas, from the extent of what is painted solidly, and the colour near its corner."""
    return page.evaluate(
        """([row, column, rows, columns]) => {
            const canvas = document.getElementById("map");
            const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
            const isSolid = (x, y) => data[4 * (y * width + x) + 3] === 255;
            const reach = (dx, dy) => {
                let [x, y] = [width >> 1, height >> 1];
                while (isSolid(x + dx, y + dy)) [x, y] = [x + dx, y + dy];
                return dx ? x : y;
            };
            const [left, right, top, bottom] = [reach(-1, 0), reach(1, 0), reach(0, -1), reach(0, 1)];
            const x = Math.round(left + ((column + 0.2) * (right - left)) / columns);
            const y = Math.round(top + ((row + 0.2) * (bottom - top)) / rows);
            return [{ x, y }, [...data.slice(4 * (y * width + x), 4 * (y * width + x) + 4)]];
        }""",
        [row, column, rows, columns],
    )
