practice-trainers = 专项训练
practice-trainers-about = 练习开局定式、全消、旋入、挖掘、连击和 NES 技巧，进度会保存。

train-skills = 技巧
train-found = 适合你的方块的开局
train-openers = 常见开局定式
train-console = NES 速度
train-borrowed = 开局、全消、旋入和连击需要暂存、按包出块和踢墙，因此使用现代规则。
train-tetrominoes = 这些定式使用七种四格方块。
train-finding = 正在寻找开局… { $percent }%
train-none-found = 没有找到适合这些方块的开局。
train-found-about = { $rate ->
        [0] { $pieces } 块。实战中少见，所以会先发这些方块。
       *[other] { $pieces } 块。100 次发块中有 { $rate } 次能搭成。
    }
train-spin = { $spin }消 { $rows } 行
train-clear = 一次消 { $rows } 行

train-first-perfect = 第一次全消
train-first-perfect-about = 从空场地开始，每一步都显示剩余的成功率。
train-second-perfect = 第二次全消
train-second-perfect-about = 紧接着的下一次，从一包的中间开始。
train-spins = 旋入
train-spins-about = 把方块旋入缺口。之后要先自己补好缺口。
train-dig = 挖掘
train-dig-about = 用越来越少的方块清除六行垃圾行。
train-combo = 四列连击
train-combo-about = 每一块都消行，坚持得越久越好。
train-tucks = 侧移塞入
train-tucks-about = 把下落中的方块塞到悬空处下面，最快到 18 级。
train-tapping = 连点速度
train-tapping-about = 在 19 级越过越来越高的堆叠，到达墙边。
train-level-19 = 18 级到 19 级
train-level-19-about = 从速度加快一半前的四行开始。
train-level-29 = 28 级到 29 级
train-level-29-about = 从速度加倍前的四行开始。

train-tki = TKI-3 开局
train-ajanba = Ajanba TSD
train-mko = MKO 堆叠
train-pelican = 鹈鹕
train-pco = 全消开局
train-grace = 六巧板
train-dt = DT 炮
train-bt = BT 炮
train-c-spin = C-Spin
train-albatross = 信天翁
train-hachispin = 二八炮
train-mr-t-spin = Mr. T-Spin 的 STD
train-gamushiro = Gamushiro 堆叠
train-mountain = 山岳堆叠二号
train-honey-cup = 蜂蜜炮
train-stray = 迷走炮

train-next = 下一轮
train-sides = 方向
train-both-sides = 正向或镜像
train-plain = 只练正向
train-mirrored = 只练镜像
train-how = 成功一次点亮一个圆点，失败一次熄灭一个。用了帮助算作失败。
train-level = 熟练度 { $level }/{ $most }
train-dealing = 正在准备…
train-none = 没有为这些方块找到可玩的一轮。请试试下一轮，或换一套方块。

train-wins = 成功
train-best = 最佳
train-chance = 成功率
train-in-a-row = 连续消行
train-taps = 每秒连点

train-do-outline = 把每一块放到同色的轮廓上，还不能放的先暂存。
train-do-memory = 凭记忆搭出来。
train-do-perfect = 在 { $count } 行内全消，不要超过标线。
train-do-spin = { $count ->
        [1] 用这一块完成：{ $clear }。
       *[other] 用第 { $count } 块完成：{ $clear }。
    }
train-do-dig = 在 { $count } 块内清除垃圾行。电脑用了 { $bot } 块。
train-do-combo = 至少连续 { $count } 块都消行。
train-do-tuck = 把方块送到轮廓上。你一操作它就开始下落。
train-do-tap = 连点把方块送进井里。每秒 { $count } 次就够了。
train-do-lines = 消除 { $count } 行。你一操作就开始。

train-won = 成功！
train-misplaced = 位置不对。
train-no-spin = 没有做出所需的消除。
train-dead-end = 顺序不对，搭不成了。
train-no-perfect = 已经无法全消。
train-out-of-pieces = 方块用完了。
train-combo-broke = 连击中断了。
train-topped-out = 堆到顶了。
