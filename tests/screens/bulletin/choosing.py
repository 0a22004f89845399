"""Answering the table by the numbers that it shows."""


def numbers(player):
    return {choice.label: number for number, choice in player.page.awaiting.numbered.items()}


async def choose(player, label):
    number = numbers(player)[label]
    assert f"{number} {label}" in player.screen.replace("/enter", "")
    screen = await player.press(*str(number), "enter")
    assert not player.error, player.error
    return screen


def command_line(player):
    return player.screen.splitlines()[-2]
