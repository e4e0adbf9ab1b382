import {
  Box3,
  BufferAttribute,
  BufferGeometry,
  PerspectiveCamera,
  Points,
  Scene,
  ShaderMaterial,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

/** Balls in space, in mm with z up. */
export interface PointLayer {
  positions: Float32Array;
  /** Diameters. Without them the layer is a faint cloud of dots that cannot be picked. */
  sizes?: Float32Array;
  /** Three bytes a point, or one colour for all. */
  colours: Uint8Array;
}

const FIELD_DEG = 30;
const SMALLEST_PX = 2.5;

const VERTEX = `
  attribute float size;
  attribute vec3 tint;
  uniform float focalPx, smallestPx, lowest, highest;
  varying vec3 colour;
  void main() {
    vec4 seen = modelViewMatrix * vec4(position, 1.0);
    colour = tint;
    gl_PointSize = max(smallestPx, size * focalPx / -seen.z);
    gl_Position = position.z < lowest || position.z > highest ? vec4(2.0, 2.0, 2.0, 1.0) : projectionMatrix * seen;
  }`;
// Each point is shaded as a ball, which costs far less than drawing one.
const FRAGMENT = `
  uniform float opacity;
  varying vec3 colour;
  void main() {
    vec2 place = 2.0 * gl_PointCoord - 1.0;
    float squared = dot(place, place);
    if (squared > 1.0) discard;
    gl_FragColor = vec4(colour * (0.6 + 0.4 * sqrt(1.0 - squared) - 0.15 * (place.x + place.y)), opacity);
  }`;

/** An orbiting view of point layers, which draws only when something has changed. */
export class PointScene {
  readonly bounds = new Box3();
  private onDrawn: () => void = () => undefined;
  private readonly renderer;
  private readonly camera = new PerspectiveCamera(FIELD_DEG);
  private readonly controls;
  private readonly scene = new Scene();
  private readonly uniforms = { focalPx: { value: 1 }, lowest: { value: -1e9 }, highest: { value: 1e9 } };
  private layers: PointLayer[] = [];
  private frame = 0;
  private size = { width: 1, height: 1 };

  constructor(canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, alpha: true });
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.listenToKeyEvents(canvas);
    this.controls.addEventListener('change', () => this.draw());
  }

  show(layers: PointLayer[]): void {
    const isNewShape = layers.some((layer, i) => layer.positions !== this.layers.at(i)?.positions);
    this.clear();
    this.layers = layers;
    for (const { positions, sizes, colours } of layers) {
      const tints =
        colours.length === positions.length ? colours : new Uint8Array(positions.length).map((_, i) => colours[i % 3]);
      const geometry = new BufferGeometry()
        .setAttribute('position', new BufferAttribute(positions, 3))
        .setAttribute('size', new BufferAttribute(sizes ?? new Float32Array(positions.length / 3), 1))
        .setAttribute('tint', new BufferAttribute(tints, 3, true));
      const uniforms = {
        ...this.uniforms,
        opacity: { value: sizes ? 1 : 0.3 },
        smallestPx: { value: (sizes ? SMALLEST_PX : 1.6) * devicePixelRatio },
      };
      const material = new ShaderMaterial({
        uniforms,
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        transparent: !sizes,
        depthWrite: Boolean(sizes),
      });
      this.scene.add(Object.assign(new Points(geometry, material), { frustumCulled: false }));
    }
    if (isNewShape) this.frameAll();
    this.draw();
  }

  frameAll(): void {
    this.bounds.makeEmpty();
    const point = new Vector3();
    for (const { positions } of this.layers) {
      for (let i = 0; i < positions.length; i += 3)
        if (Number.isFinite(positions[i] + positions[i + 1] + positions[i + 2]))
          this.bounds.expandByPoint(point.fromArray(positions, i));
    }
    const distance = 2.1 * (this.bounds.getSize(point).length() || 1);
    this.bounds.getCenter(this.controls.target);
    this.camera.position.set(0.55, -0.75, 0.37).multiplyScalar(distance).add(this.controls.target);
    Object.assign(this.camera, { near: distance / 200, far: distance * 20 });
    this.controls.update();
    this.draw();
  }

  /** Keeps what lies between two shares of the height. */
  clip([from, to]: [number, number]): void {
    const { min, max } = this.bounds;
    this.uniforms.lowest.value = from <= 0 ? -1e9 : min.z + from * (max.z - min.z);
    this.uniforms.highest.value = to >= 1 ? 1e9 : min.z + to * (max.z - min.z);
    this.draw();
  }

  resize(width: number, height: number): void {
    this.size = { width, height };
    this.renderer.setDrawingBufferSize(width, height, devicePixelRatio);
    this.camera.aspect = width / height;
    this.uniforms.focalPx.value = (height * devicePixelRatio) / (2 * Math.tan((FIELD_DEG * Math.PI) / 360));
    this.draw();
  }

  /** Where a point of the first layer is on screen, in CSS pixels. Null if it is clipped or behind the camera. */
  locate(index: number, point = new Vector3()): { x: number; y: number; radius: number; depth: number } | null {
    const { positions, sizes } = this.layers[0];
    point.fromArray(positions, 3 * index);
    if (point.z < this.uniforms.lowest.value || point.z > this.uniforms.highest.value) return null;
    const depth = -point.applyMatrix4(this.camera.matrixWorldInverse).z;
    const zoom = this.uniforms.focalPx.value / devicePixelRatio / depth;
    return depth > 0
      ? {
          x: this.size.width / 2 + point.x * zoom,
          y: this.size.height / 2 - point.y * zoom,
          radius: Math.max(SMALLEST_PX, (sizes?.[index] ?? 0) * zoom) / 2,
          depth,
        }
      : null;
  }

  /** The foremost point of the first layer under the pointer, or else the nearest within a few pixels. */
  pick(x: number, y: number): number | null {
    const point = new Vector3();
    let [best, bestMiss, bestDepth]: [number | null, number, number] = [null, 12, Infinity];
    for (let index = 0; index < (this.layers[0].sizes?.length ?? 0); index++) {
      const seen = this.locate(index, point);
      const miss = seen ? Math.max(0, Math.hypot(seen.x - x, seen.y - y) - seen.radius) : Infinity;
      if (seen && (miss < bestMiss || (miss === bestMiss && seen.depth < bestDepth)))
        [best, bestMiss, bestDepth] = [index, miss, seen.depth];
    }
    return best;
  }

  dispose(): void {
    cancelAnimationFrame(this.frame);
    this.clear();
    this.controls.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }

  whenDrawn(listener: () => void): void {
    this.onDrawn = listener;
    this.draw();
  }

  private draw(): void {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => {
      this.camera.updateProjectionMatrix();
      this.renderer.render(this.scene, this.camera);
      this.onDrawn();
    });
  }

  private clear(): void {
    for (const points of this.scene.children as Points<BufferGeometry, ShaderMaterial>[]) {
      points.geometry.dispose();
      points.material.dispose();
    }
    this.scene.clear();
  }
}
