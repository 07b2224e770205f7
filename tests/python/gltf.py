"""Writes small glTF files, from the specification, for the importer's tests."""

import base64
import json
import struct

import numpy as np

COMPONENTS = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Gltf:
    def __init__(self, **keys):
        self.json = {"asset": {"version": "2.0"}, **keys}
        self.bytes = b""

    def add(self, section, **item):
        self.json.setdefault(section, []).append(item)
        return len(self.json[section]) - 1

    def view(self, values, kind, **keys):
        data = np.asarray(values, "<" + kind).tobytes()
        offset = len(self.bytes)
        self.bytes += data + bytes(-len(data) % 4)
        return self.add("bufferViews", buffer=0, byteOffset=offset, byteLength=len(data), **keys)

    def accessor(self, values, kind="f4", **keys):
        rows = np.reshape(values, (len(values), -1))
        item = {
            "bufferView": self.view(rows, kind),
            "componentType": COMPONENTS[kind],
            "count": len(rows),
            "type": TYPES[rows.shape[1]],
        }
        return self.add("accessors", **(item | keys))

    def mesh(self, vertices, attributes=(), **primitive):
        position = vertices if isinstance(vertices, int) else self.accessor(vertices)
        attributes = {"POSITION": position, **dict(attributes)}
        return self.add("meshes", primitives=[{"attributes": attributes, **primitive}])

    def box(self, low, high):
        corners = [[(low, high)[i >> axis & 1][axis] for axis in range(3)] for i in range(8)]
        quads = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]
        order = [quad[i] for quad in quads for i in (0, 1, 2, 0, 2, 3)]
        return self.mesh(corners, indices=self.accessor(order, "u1"))

    def node(self, name="", **keys):
        return self.add("nodes", name=name, **keys)

    def save(self, path, beside=None):
        """A .glb holds its buffer; a .gltf embeds it, or names the file `beside` it."""
        buffer = {"byteLength": len(self.bytes)}
        if beside:
            (path.parent / beside).write_bytes(self.bytes)
            buffer["uri"] = beside.replace(" ", "%20")
        elif path.suffix.lower() == ".gltf":
            encoded = base64.b64encode(self.bytes).decode()
            buffer["uri"] = "data:application/octet-stream;base64," + encoded
        data = json.dumps({**self.json, "buffers": [buffer]}).encode()
        if path.suffix.lower() == ".glb":
            data += b" " * (-len(data) % 4)
            chunks = struct.pack("<I4s", len(data), b"JSON") + data
            chunks += struct.pack("<I4s", len(self.bytes), b"BIN") + self.bytes
            data = struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
        path.write_bytes(data)
        return path
