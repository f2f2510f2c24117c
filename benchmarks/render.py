"""Draw both views of the same rooms with our rasteriser and with Mesa's llvmpipe, on one core.

Both start from the same triangles, take four samples a pixel, and end with pixels in memory.
Mesa has the lighter task: no ambient occlusion, highlights or outlines, and its mask rides in the
alpha channel. It is timed twice: with our textures and a shadow map, and with neither.
"""

import os
import sys
import time
from collections import Counter

import numpy as np

from roomspace.core.seeding import Seed
from roomspace.render.backends.cpu.lighting import LAMP_RISE, LAMP_RUN
from roomspace.render.backends.cpu.stage import RasterStage
from roomspace.render.cameras.camera import FARTHEST
from roomspace.render.cameras.named import CAMERAS
from roomspace.render.encoding import encode
from roomspace.render.geometry.textures import NEUTRAL, SIDE, ripmaps
from roomspace.render.renderers import render, warm_up
from roomspace.render.settings import RenderSettings
from roomspace.scenes.sampling.sampler import sample_room

SIZE = RenderSettings().image_size
SHADOW_SIDE = 340  # About as many texels as ours has.
INSTALL = "pip install moderngl; apt install libegl-dev libgl-dev libgl1-mesa-dri"

VERTEX = """
#version 330
uniform mat4 view, lamp;
in vec3 position, normal, colour;
in vec2 uv, labels;
out vec3 n, lit;
out vec2 texel;
flat out vec4 paint;
flat out float layer;
void main() {
    gl_Position = view * vec4(position, 1);
    lit = (lamp * vec4(position + 0.03 * normal, 1)).xyz / 2 + 0.5;
    n = normal, texel = uv, paint = vec4(colour, labels.y) / 255, layer = labels.x;
}
"""
FRAGMENT = f"""
uniform sampler2DArray patterns;
uniform sampler2DShadow shadows;
uniform vec3 towards;
in vec3 n, lit;
in vec2 texel;
flat in vec4 paint;
flat in float layer;
out vec4 pixel;
void main() {{
    float lamp = max(dot(n, towards), 0), pattern = 1;
#ifdef EFFECTS
    lamp *= texture(shadows, lit);
    pattern = texture(patterns, vec3(texel / {SIDE}, layer)).r * 255 / {NEUTRAL};
#endif
    pixel = vec4(paint.rgb * pattern * (0.75 + 0.3 * lamp), paint.a);
}}
"""


class Mesa:
    def __init__(self, gl, effects):
        self.gl, self.effects = gl, effects
        header = "#version 330\n" + "#define EFFECTS\n" * effects
        self.program = gl.program(VERTEX, header + FRAGMENT)
        self.depth_only = gl.program(VERTEX, "#version 330\nvoid main() {}")
        patterns = np.ascontiguousarray(ripmaps()[:, :SIDE, :SIDE])
        self.patterns = gl.texture_array((SIDE, SIDE, len(patterns)), 1, patterns)
        self.patterns.build_mipmaps()
        self.patterns.filter = gl.NEAREST_MIPMAP_NEAREST, gl.NEAREST
        self.targets = {
            size: (gl.simple_framebuffer(size, samples=4), gl.simple_framebuffer(size))
            for size in ((SIZE, SIZE), (2 * SIZE, SIZE))
        }
        self.shadows = None

    def draw(self, vertices, casters, light, cameras):
        buffer = self.gl.buffer(vertices)
        if self.effects:
            self._cast_shadows(buffer, casters, light)
        east, north = LAMP_RUN * light["bearing"]
        self.program["towards"] = east, LAMP_RISE, north
        array, pictures = self._bind(self.program, buffer), []
        for camera in cameras:
            size = camera.columns, camera.rows
            sampled, resolved = self.targets[size]
            sampled.use()
            sampled.clear(1, 1, 1, 0)
            self.program["view"].write(
                clip_matrix(camera.projection, *size, camera.span and FARTHEST)
            )
            array.render()
            self.gl.copy_framebuffer(resolved, sampled)
            pixels = np.frombuffer(resolved.read(components=4), np.uint8)
            pictures.append(pixels.reshape(camera.rows, camera.columns, 4))
        array.release()
        buffer.release()
        return pictures

    def _cast_shadows(self, buffer, casters, light):
        if self.shadows is None:
            self.shadows = self.gl.framebuffer(
                [], self.gl.depth_texture((SHADOW_SIDE, SHADOW_SIDE))
            )
        lamp = clip_matrix(light["to_texel"], *light["texels"][::-1], 250)
        self.shadows.use()
        self.shadows.clear()
        self.depth_only["view"].write(lamp)
        array = self._bind(self.depth_only, buffer)
        array.render(vertices=3 * casters, first=array.vertices - 3 * casters)
        array.release()
        self.program["lamp"].write(lamp)
        self.program["shadows"] = 1
        self.patterns.use(0)
        self.shadows.depth_attachment.use(1)

    def _bind(self, program, buffer):
        layout = buffer, "3f 3f 2f 3f 2f", "position", "normal", "uv", "colour", "labels"
        return self.gl.vertex_array(program, [layout], skip_errors=True)


def clip_matrix(projection, columns, rows, nearest):
    column, row, divisor, nearness = projection
    depth = divisor - nearness / nearest if nearest else 1.2 * divisor - 0.2 * nearness
    matrix = [2 * column / columns - divisor, 2 * row / rows - divisor, depth, divisor]
    return np.array(matrix, np.float32).T.tobytes()


def vertices_of(triangles):
    colours = triangles.colours[:, None] >> 8 * np.arange(3) & 255
    flat = np.column_stack([colours, triangles.textures, triangles.owners])
    return np.dstack([triangles.corners, np.repeat(flat[:, None], 3, axis=1)]).astype(np.float32)


def open_mesa():
    os.environ.update(LP_NUM_THREADS="0", LIBGL_ALWAYS_SOFTWARE="1", EGL_PLATFORM="surfaceless")
    try:
        import moderngl

        gl = moderngl.create_context(standalone=True, backend="egl")
    except Exception as error:
        print(f"Mesa was not timed ({error}). To time it: {INSTALL}\n")
        return {}
    if "llvmpipe" not in gl.info["GL_RENDERER"]:
        print(f"Mesa was not timed: EGL gave {gl.info['GL_RENDERER']}, not llvmpipe.\n")
        return {}
    gl.enable(gl.DEPTH_TEST | gl.CULL_FACE)
    return {
        "llvmpipe, textures and shadows": Mesa(gl, effects=True),
        "llvmpipe, flat colours": Mesa(gl, effects=False),
    }


def measure(index, peers):
    """Seconds of CPU for one room, by what was timed, and the room's triangles."""
    seconds = Counter()

    def timed(name, function, *arguments):
        start = time.process_time()
        result = function(*arguments)
        seconds[name] += time.process_time() - start
        return result

    seed = Seed(index=index)
    scene = sample_room(index, seed.generator("sample"))
    pictures = timed("whole", render, scene, seed.generator("render"), RenderSettings())
    timed("whole", lambda: [encode(picture) for picture in pictures.values()])
    stage = RasterStage.of(scene, seed.generator("render"))
    cameras = [place(scene, RenderSettings(image_size=SIZE)) for place in CAMERAS.values()]
    casters = np.count_nonzero(stage.triangles.owners)
    (light,) = timed("roomspace", lambda: stage.lights).rooms
    ours = [timed("roomspace", stage.draw, camera) for camera in cameras]
    vertices = vertices_of(stage.triangles)
    for name, peer in peers.items():
        theirs = timed(name, peer.draw, vertices, casters, light, cameras)
        for picture, pixels in zip(ours, theirs, strict=True):
            assert (picture.mask == pixels[..., 3]).mean() > 0.95, "Mesa drew something else"
    return seconds, len(vertices)


def main():
    rooms = 8 if "--quick" in sys.argv else 120
    peers = open_mesa()
    warm_up(RenderSettings())
    measure(rooms, peers)  # Mesa compiles its shaders on first use.
    results = [measure(index, peers) for index in range(rooms)]
    total = sum((seconds for seconds, _ in results), Counter())
    triangles = np.mean([count for _, count in results])
    print(f"| Both views, {triangles:,.0f} triangles | CPU ms a room | Times our time |")
    print("|---|--:|--:|")
    for name in ("roomspace", *peers):
        ratio = total[name] / total["roomspace"]
        print(f"| {name} | {total[name] / rooms * 1000:.1f} | {ratio:.1f} |")
    print(f"| roomspace, with modelling and encoding | {total['whole'] / rooms * 1000:.1f} | |")


if __name__ == "__main__":
    main()
