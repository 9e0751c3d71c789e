pieces-in = { $owner ->
    [named] 方塊「{ $piece }」：
    [numbered] 第 { $piece } 個方塊：
   *[none] {""}
}

pieces-too-big = 檔案超過 { $mebibytes } MiB；請拆成幾個較小的方塊組
pieces-not-pieces = 這不是方塊檔案；方塊檔案以 <tetris-blocks> 或 block "十字" 這樣的一行開頭
pieces-wrong-root = 這不是方塊檔案：它以 <{ $tag }> 開頭；請把方塊放進 <tetris-blocks><blocks>
pieces-bad-bytes = 此處的位元組不符合檔案的編碼；請重新輸入，並把檔案儲存為 UTF-8
pieces-encoding-guessed = 檔案不是 UTF-8，已依 { $encoding } 讀取；如果名稱是亂碼，請把它儲存為 UTF-8
pieces-many-faults = 錯誤超過 { $most } 處，其餘不再列出；請先修正這些
pieces-no-block = 檔案裡沒有方塊；請在 <blocks> 裡加入 <block>，並確認它不在註解裡
pieces-too-many = 方塊超過 { $most } 個；請把其餘的移到另一個檔案

pieces-no-name = { pieces-in }沒有名稱；請加入 <name>…</name>
pieces-no-rotation = { pieces-in }沒有任何朝向；請在 <rotations> 裡加入 <rotation><definition>010 111 010</definition></rotation>
pieces-no-definition = { pieces-in }這個朝向沒有形狀；請加入 <definition>010 111 010</definition>，或刪除這個朝向
pieces-too-many-states = { pieces-in }朝向超過 { $most } 個；請刪除這一個及其後的朝向
pieces-no-cell = { pieces-in }這個朝向沒有實心格；請至少寫一個 1
pieces-ragged = { pieces-in }形狀的第 { $row } 行有 { $width } 格，第 { $model } 行卻有 { $expected } 格；請讓各行一樣長，空位寫 0
pieces-stray-character = { pieces-in }多餘的字元「{ $character }」；{ $meant ->
    [zero] 空位請寫數字 0
    [one] 實心格請寫數字 1
    [space] 行與行之間請用空格分開
   *[unknown] 只能用 1 表示實心格、0 表示空位，行與行之間用空格分開
}
pieces-too-wide = { pieces-in }這一行有 { $width } 格，最多 { $most } 格；請縮短，或在行與行之間加空格
pieces-too-tall = { pieces-in }這個朝向超過 { $most } 行；請刪掉幾行，同一行內不要有空格
pieces-spaced-cells = { pieces-in }每個空格都會另起一行，所以這是高 { $height } 格的直條；如果想一行寫一排，請去掉行內的空格
pieces-uneven = { pieces-in }第 { $state } 個朝向有 { $cells } 格，第一個卻有 { $first } 格；如果旋轉時不該變形，請檢查其中的 1
pieces-bad-color = { pieces-in }「{ $value }」不是顏色；請寫成 color="#ff8800" 這樣
pieces-bad-weight = { pieces-in }「{ $value }」不是權重；請寫 1 到 { $most } 的整數
pieces-odd-attribute = { pieces-in }屬性 { $name } 沒有作用；也許應該寫 { $meant }

pieces-misspelt = { pieces-in }<{ $tag }> 拼錯了；請寫 <{ $meant }>
pieces-misplaced = { pieces-in }這個 <{ $tag }> 在 <{ $parent }> 之外；請把它移到 <{ $parent }> 和 </{ $parent }> 之間
pieces-twice = { pieces-in }這裡只能有一個 <{ $tag }>，這是第二個；請刪除它，或把其中的內容移到該放的位置
pieces-unclosed = { pieces-in }這個 <{ $tag }> 沒有結束；請在結尾加上 </{ $tag }>
pieces-unopened = { pieces-in }這個 </{ $tag }> 沒有對應的開始標籤；請刪除它，或在前面加上 <{ $tag }>
pieces-no-slash = { pieces-in }這個標籤少了斜線；請寫 </{ $tag }>
pieces-cut-short = { pieces-in }檔案不完整；請補上後面的內容，結尾應為 { $closers }
pieces-never-ends = { pieces-in }這個 { $opener } 沒有結束；請加上 { $closer }，如果檔案不完整，請補上後面的內容
pieces-bad-tag = { pieces-in }標籤 <{ $tag } 從這裡起有誤；請用 > 結束它，屬性要寫成 name="value"
pieces-attribute-twice = { pieces-in }屬性 { $name } 寫了兩次；請刪除一個
pieces-too-many-attributes = { pieces-in }這個標籤的屬性超過 { $most } 個；請刪除一些
pieces-too-deep = { pieces-in }元素的巢狀結構超過 { $most } 層；請結束或刪除一些
pieces-doctype = 不允許帶有宣告或實體的 DOCTYPE；請刪除它，並直接寫出實體代表的內容
pieces-entity = { pieces-in }&{ $name }; 不是已知的實體；請直接輸入該字元，& 要寫成 &amp;
pieces-bare-ampersand = { pieces-in }單獨的 & 已照原樣讀取，但其他程式不接受；請寫 &amp;
pieces-bare-bracket = { pieces-in }這個 < 後面不是標籤；請緊接著寫標籤名稱，符號本身要寫成 &lt;
pieces-tag-in-text = { pieces-in }<{ $parent }> 裡不能有 <{ $tag }>；請刪除它，符號 < 要寫成 &lt;
pieces-loose-rows = { pieces-in }「{ $text }」在 definition 之外；請把它放進 <rotation><definition>…</definition></rotation>，或刪除它
pieces-loose-text = { pieces-in }「{ $text }」夾在標籤之間；請刪除它，或改成註解：<!-- … -->
pieces-hidden = { pieces-in }<{ $tag }> 不是已知的標籤，其中的形狀不會出現；請使用 <blocks>、<block>、<rotations> 和 <rotation>
pieces-attribute-as-tag = { pieces-in }<{ $tag }> 沒有作用；請寫成 <block { $tag }="…">

pieces-txt-unknown-line = { pieces-in }無法理解「{ $text }」；每行應是 block "名稱"、由 0 和 1 組成的形狀、end block 或 # 註解
pieces-txt-open-quote = { pieces-in }名稱少了後引號；請在行尾加上 "
pieces-txt-no-state = { pieces-in }沒有任何朝向；請在下面加一行，例如 010 111 010
pieces-txt-outside = 這個形狀不屬於任何方塊；請在上面加一行 block "名稱"
pieces-txt-terminal-code = { pieces-in }這是終端機的顏色代碼；請刪除它，或重新複製不帶顏色的文字
