pieces-in = { $owner ->
    [named] 方块“{ $piece }”：
    [numbered] 第 { $piece } 个方块：
   *[none] {""}
}

pieces-too-big = 文件超过 { $mebibytes } MiB；请拆成几个较小的方块组
pieces-not-pieces = 这不是方块文件；方块文件以 <tetris-blocks> 或 block "十字" 这样的一行开头
pieces-wrong-root = 这不是方块文件：它以 <{ $tag }> 开头；请把方块放进 <tetris-blocks><blocks>
pieces-bad-bytes = 此处的字节不符合文件的编码；请重新输入，并把文件保存为 UTF-8
pieces-encoding-guessed = 文件不是 UTF-8，已按 { $encoding } 读取；如果名称是乱码，请把它保存为 UTF-8
pieces-many-faults = 错误超过 { $most } 处，其余不再列出；请先改正这些
pieces-no-block = 文件里没有方块；请在 <blocks> 里添加 <block>，并确认它不在注释里
pieces-too-many = 方块超过 { $most } 个；请把其余的移到另一个文件

pieces-no-name = { pieces-in }没有名称；请添加 <name>…</name>
pieces-no-rotation = { pieces-in }没有任何朝向；请在 <rotations> 里添加 <rotation><definition>010 111 010</definition></rotation>
pieces-no-definition = { pieces-in }这个朝向没有形状；请添加 <definition>010 111 010</definition>，或删除这个朝向
pieces-too-many-states = { pieces-in }朝向超过 { $most } 个；请删除这一个及其后的朝向
pieces-no-cell = { pieces-in }这个朝向没有实心格；请至少写一个 1
pieces-ragged = { pieces-in }形状的第 { $row } 行有 { $width } 格，第 { $model } 行却有 { $expected } 格；请让各行一样长，空位写 0
pieces-stray-character = { pieces-in }多余的字符“{ $character }”；{ $meant ->
    [zero] 空位请写数字 0
    [one] 实心格请写数字 1
    [space] 行与行之间请用空格分开
   *[unknown] 只能用 1 表示实心格、0 表示空位，行与行之间用空格分开
}
pieces-too-wide = { pieces-in }这一行有 { $width } 格，最多 { $most } 格；请缩短，或在行与行之间加空格
pieces-too-tall = { pieces-in }这个朝向超过 { $most } 行；请删掉几行，同一行内不要有空格
pieces-spaced-cells = { pieces-in }每个空格都会另起一行，所以这是高 { $height } 格的一列；如果想一行写一排，请去掉行内的空格
pieces-uneven = { pieces-in }第 { $state } 个朝向有 { $cells } 格，第一个却有 { $first } 格；如果旋转时不该变形，请检查其中的 1
pieces-bad-color = { pieces-in }“{ $value }”不是颜色；请写成 color="#ff8800" 这样
pieces-bad-weight = { pieces-in }“{ $value }”不是权重；请写 1 到 { $most } 的整数
pieces-odd-attribute = { pieces-in }属性 { $name } 不起作用；也许应该写 { $meant }

pieces-misspelt = { pieces-in }<{ $tag }> 拼错了；请写 <{ $meant }>
pieces-misplaced = { pieces-in }这个 <{ $tag }> 在 <{ $parent }> 之外；请把它移到 <{ $parent }> 和 </{ $parent }> 之间
pieces-twice = { pieces-in }这里只能有一个 <{ $tag }>，这是第二个；请删除它，或把其中的内容移到该放的位置
pieces-unclosed = { pieces-in }这个 <{ $tag }> 没有结束；请在末尾加上 </{ $tag }>
pieces-unopened = { pieces-in }这个 </{ $tag }> 没有对应的开始标签；请删除它，或在前面加上 <{ $tag }>
pieces-no-slash = { pieces-in }这个标签少了斜杠；请写 </{ $tag }>
pieces-cut-short = { pieces-in }文件不完整；请补上后面的内容，结尾应为 { $closers }
pieces-never-ends = { pieces-in }这个 { $opener } 没有结束；请加上 { $closer }，如果文件不完整，请补上后面的内容
pieces-bad-tag = { pieces-in }标签 <{ $tag } 从这里起有误；请用 > 结束它，属性要写成 name="value"
pieces-attribute-twice = { pieces-in }属性 { $name } 写了两次；请删除一个
pieces-too-many-attributes = { pieces-in }这个标签的属性超过 { $most } 个；请删除一些
pieces-too-deep = { pieces-in }元素嵌套超过 { $most } 层；请结束或删除一些
pieces-doctype = 不允许带声明或实体的 DOCTYPE；请删除它，并直接写出实体代表的内容
pieces-entity = { pieces-in }&{ $name }; 不是已知的实体；请直接输入该字符，& 要写成 &amp;
pieces-bare-ampersand = { pieces-in }单独的 & 已按原样读取，但其他程序不接受；请写 &amp;
pieces-bare-bracket = { pieces-in }这个 < 后面不是标签；请紧接着写标签名，符号本身要写成 &lt;
pieces-tag-in-text = { pieces-in }<{ $parent }> 里不能有 <{ $tag }>；请删除它，符号 < 要写成 &lt;
pieces-loose-rows = { pieces-in }“{ $text }”在 definition 之外；请把它放进 <rotation><definition>…</definition></rotation>，或删除它
pieces-loose-text = { pieces-in }“{ $text }”夹在标签之间；请删除它，或改成注释：<!-- … -->
pieces-hidden = { pieces-in }<{ $tag }> 不是已知的标签，其中的形状不会出现；请使用 <blocks>、<block>、<rotations> 和 <rotation>
pieces-attribute-as-tag = { pieces-in }<{ $tag }> 不起作用；请写成 <block { $tag }="…">

pieces-txt-unknown-line = { pieces-in }无法理解“{ $text }”；每行应是 block "名称"、由 0 和 1 组成的形状、end block 或 # 注释
pieces-txt-open-quote = { pieces-in }名称少了后引号；请在行尾加上 "
pieces-txt-no-state = { pieces-in }没有任何朝向；请在下面加一行，例如 010 111 010
pieces-txt-outside = 这个形状不属于任何方块；请在上面加一行 block "名称"
pieces-txt-terminal-code = { pieces-in }这是终端的颜色代码；请删除它，或重新复制不带颜色的文本
