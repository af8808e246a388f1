(
    name: "DriftlandsLand",
    resources: [
        (name: "diffuseTexture", kind: Texture(kind: Sampler2D, fallback: White), binding: 0),
        (
            name: "properties",
            kind: PropertyGroup([
                (name: "closed", kind: Float(value: 0.0)),
                (name: "presence", kind: Float(value: 1.0)),
            ]),
            binding: 0
        ),
        (name: "fyrox_instanceData", kind: PropertyGroup([]), binding: 1),
        (name: "fyrox_lightData", kind: PropertyGroup([]), binding: 2),
        (name: "fyrox_lightsBlock", kind: PropertyGroup([]), binding: 3),
    ],
    disabled_passes: ["GBuffer", "DirectionalShadow", "PointShadow", "SpotShadow"],
    passes: [
        (
            name: "Forward",
            draw_parameters: DrawParameters(
                cull_face: None,
                color_write: ColorMask(red: true, green: true, blue: true, alpha: true),
                depth_write: true,
                stencil_test: None,
                depth_test: Some(LessOrEqual),
                blend: Some(BlendParameters(
                    func: BlendFunc(sfactor: SrcAlpha, dfactor: OneMinusSrcAlpha, alpha_sfactor: One, alpha_dfactor: OneMinusSrcAlpha),
                    equation: BlendEquation(rgb: Add, alpha: Add)
                )),
                stencil_op: StencilOp(fail: Keep, zfail: Keep, zpass: Keep, write_mask: 0xFFFF_FFFF),
                scissor_box: None
            ),
            vertex_shader: r#"
                layout(location = 0) in vec3 position;
                layout(location = 1) in vec2 atlasPixel;
                layout(location = 2) in vec4 tileColor;

                out vec2 texel;
                out vec2 inTile;
                out vec4 paint;
                out vec3 world;

                void main()
                {
                    // A tile is four vertices in a row, going round it.
                    int corner = gl_VertexID & 3;
                    inTile = vec2(corner == 0 || corner == 3, corner < 2);
                    texel = atlasPixel;
                    paint = tileColor;
                    world = (fyrox_instanceData.worldMatrix * vec4(position, 1.0)).xyz;
                    gl_Position = fyrox_instanceData.worldViewProjection * vec4(position, 1.0);
                }
            "#,
            fragment_shader: r#"
                in vec2 texel;
                in vec2 inTile;
                in vec4 paint;
                in vec3 world;

                out vec4 FragColor;

                vec3 light()
                {
                    vec3 sum = fyrox_lightData.ambientLightColor.rgb;
                    for (int i = 0; i < min(fyrox_lightsBlock.lightCount, 16); i++) {
                        vec3 ray = world - fyrox_lightsBlock.lightsPosition[i];
                        vec4 lamp = fyrox_lightsBlock.lightsColorRadius[i];
                        vec2 cone = fyrox_lightsBlock.lightsParameters[i].xy;
                        float aim = smoothstep(cone.y, cone.x, dot(normalize(ray), fyrox_lightsBlock.lightsDirection[i]));
                        sum += lamp.rgb * aim * S_LightDistanceAttenuation(length(ray), lamp.w);
                    }
                    return sum;
                }

                void main()
                {
                    // A fragment on a tile's very edge can round into the next tile of the atlas, which shows
                    // as a seam. Pull it back inside, along the axes that this tile's texels run in.
                    vec2 pull = clamp(inTile, 0.004, 0.996) - inTile;
                    mat2 tilePerPixel = mat2(dFdx(inTile), dFdy(inTile));
                    vec2 inside = texel + mat2(dFdx(texel), dFdy(texel)) * inverse(tilePerPixel) * pull;
                    vec4 color = paint * S_SRGBToLinear(textureLod(diffuseTexture, inside / vec2(textureSize(diffuseTexture, 0)), 0.0));

                    // Lands come and go by an ordered dither, which stays pixel art and cuts through all layers alike.
                    ivec2 dither = ivec2(floor(inTile * 16.0)) & 3;
                    int rank = ((dither.x ^ dither.y) & 1) * 8 + (dither.y & 1) * 4 + ((dither.x ^ dither.y) & 2) + (dither.y >> 1);
                    if (color.a < 0.004 || properties.presence * 16.0 < float(rank) + 0.5) {
                        discard;
                    }

                    vec3 violet = vec3(0.03, 0.005, 0.09) + S_Luminance(color.rgb) * vec3(0.72, 0.42, 1.15);
                    FragColor = vec4(light() * mix(color.rgb, violet, 0.82 * properties.closed), color.a);
                }
            "#,
        )
    ],
)
