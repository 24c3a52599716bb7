"""Turns off all that reaches out, and adds folders and devices. The arguments are the devices' ids."""

import os
import sys
from copy import deepcopy
from pathlib import Path
from xml.etree import ElementTree

OPTIONS = {
    "listenAddress": "",
    "globalAnnounceEnabled": "false",
    "localAnnounceEnabled": "false",
    "relaysEnabled": "false",
    "natEnabled": "false",
    "stunKeepaliveStartS": "0",
    "urAccepted": "-1",
    "crashReportingEnabled": "false",
    "autoUpgradeIntervalH": "0",
    "startBrowser": "false",
    "setLowPriority": "false",
    "unackedNotificationID": "",
}
MARCH_2024 = 1709283600

file = Path("state/config/config.xml")
tree = ElementTree.parse(file)
config = tree.getroot()
for name, value in OPTIONS.items():
    config.find(f"options/{name}").text = value
config.find("device").set("name", "Study")
for name, identifier in zip(("Kitchen tablet", "Travel laptop"), sys.argv[1:], strict=True):
    device = deepcopy(config.find("defaults/device"))
    device.attrib.update(id=identifier, name=name)
    config.append(device)
for n, name in enumerate(("Letters", "Photos", "Recipes")):
    folder = deepcopy(config.find("defaults/folder"))
    folder.attrib.update(id=name.lower(), label=name, path=f"~/{name}")
    ElementTree.SubElement(folder, "device", id=sys.argv[1 + n % 2])
    config.append(folder)
    sample = Path("state", name, "notes.txt")
    sample.parent.mkdir()
    sample.write_text(f"Sample {name.lower()}.\n")
    os.utime(sample, (MARCH_2024, MARCH_2024))
tree.write(file)
