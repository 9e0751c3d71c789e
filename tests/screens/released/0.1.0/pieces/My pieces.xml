<?xml version="1.0" encoding="utf-8" ?>
<tetris-blocks>
  <blocks>
    <block>
      <name>I</name>
      <rotations>
        <rotation><definition>0000 1111 0000 0000</definition></rotation>
        <rotation><definition>0010 0010 0010 0010</definition></rotation>
        <rotation><definition>0000 0000 1111 0000</definition></rotation>
        <rotation><definition>0100 0100 0100 0100</definition></rotation>
      </rotations>
    </block>
    <block>
      <name>O</name>
      <rotations>
        <rotation><definition>11 11</definition></rotation>
      </rotations>
    </block>
    <block>
      <name>T</name>
      <rotations>
        <rotation><definition>010 111 000</definition></rotation>
        <rotation><definition>010 011 010</definition></rotation>
        <rotation><definition>000 111 010</definition></rotation>
        <rotation><definition>010 110 010</definition></rotation>
      </rotations>
    </block>
    <block>
      <name>S</name>
      <rotations>
        <rotation><definition>011 110 000</definition></rotation>
        <rotation><definition>010 011 001</definition></rotation>
        <rotation><definition>000 011 110</definition></rotation>
        <rotation><definition>100 110 010</definition></rotation>
      </rotations>
    </block>
    <block>
      <name>Z</name>
      <rotations>
        <rotation><definition>110 011 000</definition></rotation>
        <rotation><definition>001 011 010</definition></rotation>
        <rotation><definition>000 110 011</definition></rotation>
        <rotation><definition>010 110 100</definition></rotation>
      </rotations>
    </block>
    <block>
      <name>J</name>
      <rotations>
        <rotation><definition>100 111 000</definition></rotation>
        <rotation><definition>011 010 010</definition></rotation>
        <rotation><definition>000 111 001</definition></rotation>
        <rotation><definition>010 010 110</definition></rotation>
      </rotations>
    </block>
    <block>
      <name>L</name>
      <rotations>
        <rotation><definition>001 111 000</definition></rotation>
        <rotation><definition>010 010 011</definition></rotation>
        <rotation><definition>000 111 100</definition></rotation>
        <rotation><definition>110 010 010</definition></rotation>
      </rotations>
    </block>
    <block>
      <name>Piece 8</name>
      <rotations>
        <rotation><definition>11 01</definition></rotation>
        <rotation><definition>01 11</definition></rotation>
        <rotation><definition>10 11</definition></rotation>
        <rotation><definition>11 10</definition></rotation>
      </rotations>
    </block>
  </blocks>
</tetris-blocks>
