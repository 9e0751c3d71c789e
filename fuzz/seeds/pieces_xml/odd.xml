<?xml version="1.0" encoding="gbk" ?>
<!DOCTYPE x><?p q?>
<tetris-blocks a='b'><BLOCKS><!-- c --><block color="#f80" weight=2><x y="&lt;">z<w/></x>
<name> 十&amp;&#x41; </name><description><![CDATA[<d>]]></description>
<rotations><rotation><definition>０1 11</definition></rotation> <!-- e -->
<rotation><definition>1
1</definition></rotation></rotations></block></BLOCKS></tetris-blocks>
