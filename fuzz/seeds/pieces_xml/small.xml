<tetris-blocks><blocks><block><name>A</name><rotations><rotation><definition>1</definition></rotation></rotations></block></blocks></tetris-blocks>
